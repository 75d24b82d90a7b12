"""Compiled scans of an index's lists.

The rows that probe a list meet it together, LANES at a time, so that a list is scanned by matrix products
and each tile is reduced while it is in the cache. List g holds the columns from bounds[g] up to
bounds[g + 1], and is probed by the rows visitors[visits[g] : visits[g + 1]].

Numba's cache watches this file alone: touch it after a change to what it calls.
"""

from typing import Any

import numpy as np
from numba import njit
from numba.cpython.unsafe.numbers import trailing_zeros

from rarelex.engine.compiling import compiled
from rarelex.engine.intrinsics import prefetch, reaching
from rarelex.engine.keys import LOW_HALF
from rarelex.engine.products import HEIGHT, LANES, as_factors, multiply


@compiled()
def keep_best(
    rows: Any, columns: Any, penalty: Any, bounds: Any, visitors: Any, visits: Any, best: Any
) -> None:
    """Offer each score to its row's `best` keys, which ascend."""
    scales, floors = np.empty(LANES, np.float32), np.empty(LANES, np.float32)
    factors, lanes, tile = _room(rows.values, bounds)
    for group in range(len(bounds) - 1):
        first, last = bounds[group], bounds[group + 1]
        for start in range(visits[group], visits[group + 1], LANES):
            who = visitors[start : min(start + LANES, visits[group + 1])]
            _fetch_ahead(factors, visitors[start + len(who) : start + len(who) + LANES])
            multiply(columns.values[first:last], factors, who, lanes, tile)
            for lane in range(LANES):
                scales[lane] = rows.scales[who[lane]] if lane < len(who) else 0
                floors[lane] = _score(best[who[lane], 0]) if lane < len(who) else np.nan
            for place in range(last - first):
                scale, cost = columns.scales[first + place], penalty[first + place]
                hits = reaching(tile, place, scale, scales, cost, floors)
                while hits:
                    lane = trailing_zeros(hits)
                    hits &= hits - 1
                    score = tile[place, lane] * scale * scales[lane] - cost
                    floors[lane] = _score(_offer(best, who[lane], _key(score, first + place)))


@compiled(fastmath={"contract", "nnan", "nsz"})
def add_powers(
    rows: Any, columns: Any, penalty: Any, bounds: Any, visitors: Any, visits: Any, sums: Any
) -> None:
    """Add 2 ** score to each row's sum. Scores must lie below 100."""
    scales, totals = np.empty(LANES, np.float32), np.empty(LANES, np.float32)
    factors, lanes, tile = _room(rows.values, bounds)
    for group in range(len(bounds) - 1):
        first, last = bounds[group], bounds[group + 1]
        for start in range(visits[group], visits[group + 1], LANES):
            who = visitors[start : min(start + LANES, visits[group + 1])]
            _fetch_ahead(factors, visitors[start + len(who) : start + len(who) + LANES])
            multiply(columns.values[first:last], factors, who, lanes, tile)
            for lane in range(LANES):
                scales[lane], totals[lane] = rows.scales[who[lane]] if lane < len(who) else 0, 0
            for place in range(last - first):
                scale, cost = columns.scales[first + place], penalty[first + place]
                for lane in range(len(scales)):
                    totals[lane] += _power(tile[place, lane] * scale * scales[lane] - cost)
            for lane in range(len(who)):
                sums[who[lane]] += totals[lane]


@compiled()
def add_rows(vectors: Any, rows: Any, labels: Any, sums: Any) -> None:
    """sums[labels[i]] += vectors[rows[i]]"""
    for i in range(len(rows)):
        vector, total = vectors[rows[i]], sums[labels[i]]
        for axis in range(len(total)):
            total[axis] += vector[axis]


@njit
def _room(rows: Any, bounds: Any) -> Any:
    """The arguments of `multiply`: its factors, its lanes, and a tile for the longest list."""
    factors, longest = as_factors(rows), 0
    for group in range(len(bounds) - 1):
        longest = max(longest, bounds[group + 1] - bounds[group])
    lanes = np.zeros((factors.shape[1], LANES), np.uint32)
    return factors, lanes, np.zeros((longest + HEIGHT, LANES), np.float32)


@njit
def _fetch_ahead(values: Any, who: Any) -> None:
    """The next rows lie far apart in memory, and would take longer to arrive than to multiply."""
    for row in who:
        for offset in range(0, values.strides[0] + 63, 64):
            prefetch(np.intp(values.ctypes.data) + row * values.strides[0] + offset)


@njit
def _power(exponent: Any) -> Any:
    """2 ** exponent to within 0.02%, in instructions that vectorise, as a call of libm would not."""
    exponent = max(exponent, np.float32(-100))
    whole = np.floor(exponent)
    part = exponent - whole
    cubic = np.float32(0.695502) + part * (np.float32(0.226270) + part * np.float32(0.078024))
    return (np.float32(1) + part * cubic) * np.int32((np.int32(whole) + 127) << 23).view(np.float32)


@njit
def _offer(best: Any, row: Any, key: Any) -> Any:
    """Insert the key and drop the worst. Having no branches, this vectorises, and beats a heap."""
    last = best.shape[1] - 1
    for place in range(last):
        best[row, place] = max(best[row, place], min(best[row, place + 1], key))
    best[row, last] = max(best[row, last], key)
    return best[row, 0]


@njit
def _key(score: Any, column: Any) -> Any:
    """keys.pack, for one score."""
    bits = np.int64(np.float32(score).view(np.int32))
    return ((bits ^ ((bits >> 31) & 0x7FFFFFFF)) << 32) | (LOW_HALF - column)


@njit
def _score(key: Any) -> Any:
    bits = key >> 32
    return np.int32(bits ^ ((bits >> 31) & 0x7FFFFFFF)).view(np.float32)
