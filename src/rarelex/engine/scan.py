"""Compiled scans of an index's lists.

The rows that probe a list meet it together, LANES at a time, so that a list is scanned by matrix products
and each tile is reduced while it is in the cache. List g holds the columns from bounds[g] up to
bounds[g + 1], and is probed by the rows visitors[visits[g] : visits[g + 1]].

Numba's cache watches this file alone: touch it after a change to `products` or `instructions`.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic

from rarelex.engine.compiling import compiled
from rarelex.engine.keys import LOW_HALF
from rarelex.engine.products import HEIGHT, LANES, as_words, multiply


@compiled()
def keep_best(
    rows: Any, columns: Any, penalty: Any, bounds: Any, visitors: Any, visits: Any, best: Any
) -> None:
    """Offer each score to its row's `best` keys, which ascend."""
    scales, floors = np.empty(LANES, np.float32), np.empty(LANES, np.float32)
    for group in range(len(bounds) - 1):
        first, last = bounds[group], bounds[group + 1]
        if visits[group] == visits[group + 1]:
            continue
        words = as_words(columns.values[first:last])
        tile = np.zeros((last - first + HEIGHT, LANES), np.float32)
        for start in range(visits[group], visits[group + 1], LANES):
            who = visitors[start : min(start + LANES, visits[group + 1])]
            _prefetch(rows.values, visitors[start + len(who) : start + len(who) + LANES])
            multiply(words, rows.values, who, tile)
            for lane in range(LANES):
                scales[lane] = rows.scales[who[lane]] if lane < len(who) else 0
                floors[lane] = _score(best[who[lane], 0]) if lane < len(who) else np.nan
            for place in range(last - first):
                scale, cost, hits = columns.scales[first + place], penalty[first + place], 0
                for lane in range(len(scales)):
                    hits |= (tile[place, lane] * scale * scales[lane] - cost >= floors[lane]) << lane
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
    for group in range(len(bounds) - 1):
        first, last = bounds[group], bounds[group + 1]
        if visits[group] == visits[group + 1]:
            continue
        words = as_words(columns.values[first:last])
        tile = np.zeros((last - first + HEIGHT, LANES), np.float32)
        for start in range(visits[group], visits[group + 1], LANES):
            who = visitors[start : min(start + LANES, visits[group + 1])]
            _prefetch(rows.values, visitors[start + len(who) : start + len(who) + LANES])
            multiply(words, rows.values, who, tile)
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
def _prefetch(values: Any, who: Any) -> None:
    """The next rows lie far apart in memory, and would take longer to arrive than to multiply."""
    for row in who:
        for offset in range(0, values.shape[1] + 63, 64):
            _hint(np.intp(values.ctypes.data) + row * values.shape[1] + offset)


@intrinsic
def _hint(_: Any, address: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        read, second_level, data = (cgutils.int32_t(flag) for flag in (0, 2, 1))
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        prefetch = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(prefetch, [builder.inttoptr(arguments[0], cgutils.voidptr_t), read, second_level, data])

    return types.void(types.intp), emit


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
