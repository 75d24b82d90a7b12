"""Compiled scans of an index's lists.

The rows that probe a list meet it together, LANES at a time, so that a list is scanned by matrix products
and each tile is reduced while it is in the cache. List g holds the columns from bounds[g] up to
bounds[g + 1], and is probed by the rows visitors[visits[g] : visits[g + 1]].
"""

from typing import Any

import numpy as np
from numba import njit
from numba.cpython.unsafe.numbers import trailing_zeros

from rarelex.engine.keys import LOW_HALF
from rarelex.engine.products import HEIGHT, LANES, multiply, prepare


@njit(nogil=True, cache=True)
def keep_best(
    rows: Any, columns: Any, penalty: Any, bounds: Any, visitors: Any, visits: Any, heaps: Any
) -> None:
    """Offer each score to its row's heap of keys, whose root is the worst that the row has kept."""
    scales, floors = np.empty(LANES, np.float32), np.empty(LANES, np.float32)
    for group in range(len(bounds) - 1):
        first, last = bounds[group], bounds[group + 1]
        if first == last or visits[group] == visits[group + 1]:
            continue
        ready = prepare(columns.values[first:last])
        tile = np.empty((last - first + HEIGHT, LANES), np.float32)
        for start in range(visits[group], visits[group + 1], LANES):
            who = visitors[start : min(start + LANES, visits[group + 1])]
            multiply(ready, rows.values, who, tile)
            for lane in range(LANES):
                scales[lane] = rows.scales[who[lane]] if lane < len(who) else 0
                floors[lane] = _score(heaps[who[lane], 0]) if lane < len(who) else np.nan
            for place in range(last - first):
                scale, cost, hits = columns.scales[first + place], penalty[first + place], 0
                for lane in range(len(scales)):
                    hits |= (tile[place, lane] * scale * scales[lane] - cost >= floors[lane]) << lane
                while hits:
                    lane = trailing_zeros(hits)
                    hits &= hits - 1
                    score = tile[place, lane] * scale * scales[lane] - cost
                    floors[lane] = _score(_offer(heaps, who[lane], _key(score, first + place)))


@njit(nogil=True, cache=True, fastmath={"contract", "nnan", "nsz"})
def add_powers(
    rows: Any, columns: Any, penalty: Any, bounds: Any, visitors: Any, visits: Any, weights: Any, sums: Any
) -> None:
    """Add weight * 2 ** score to each row's sum. Scores must lie below 100."""
    scales, totals = np.empty(LANES, np.float32), np.empty(LANES, np.float32)
    for group in range(len(bounds) - 1):
        first, last = bounds[group], bounds[group + 1]
        if first == last or visits[group] == visits[group + 1]:
            continue
        ready = prepare(columns.values[first:last])
        tile = np.empty((last - first + HEIGHT, LANES), np.float32)
        for start in range(visits[group], visits[group + 1], LANES):
            who = visitors[start : min(start + LANES, visits[group + 1])]
            multiply(ready, rows.values, who, tile)
            for lane in range(LANES):
                scales[lane], totals[lane] = rows.scales[who[lane]] if lane < len(who) else 0, 0
            for place in range(last - first):
                column = first + place
                scale, cost, weight = columns.scales[column], penalty[column], weights[column]
                for lane in range(len(scales)):
                    totals[lane] += weight * _power(tile[place, lane] * scale * scales[lane] - cost)
            for lane in range(len(who)):
                sums[who[lane]] += totals[lane]


@njit
def _power(exponent: Any) -> Any:
    """2 ** exponent to within 0.02%, in instructions that vectorise, as a call of libm would not."""
    exponent = max(exponent, np.float32(-100))
    whole = np.floor(exponent)
    part = exponent - whole
    cubic = np.float32(0.695502) + part * (np.float32(0.226270) + part * np.float32(0.078024))
    return (np.float32(1) + part * cubic) * np.int32((np.int32(whole) + 127) << 23).view(np.float32)


@njit
def _offer(heaps: Any, row: Any, key: Any) -> Any:
    """Let the key take the root's place if it is better, and return the new root."""
    if key > heaps[row, 0]:
        place, child, size = 0, 1, heaps.shape[1]
        while child < size:
            child += heaps[row, min(child + 1, size - 1)] < heaps[row, child]
            if heaps[row, child] >= key:
                break
            heaps[row, place] = heaps[row, child]
            place, child = child, 2 * child + 1
        heaps[row, place] = key
    return heaps[row, 0]


@njit
def _key(score: Any, column: Any) -> Any:
    """keys.pack, for one score."""
    bits = np.int64(np.float32(score).view(np.int32))
    return ((bits ^ ((bits >> 31) & 0x7FFFFFFF)) << 32) | (LOW_HALF - column)


@njit
def _score(key: Any) -> Any:
    bits = key >> 32
    return np.int32(bits ^ ((bits >> 31) & 0x7FFFFFFF)).view(np.float32)
