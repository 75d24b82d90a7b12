"""Products of codes, for the compiled scans, in the form that this CPU is best at."""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic

from rarelex.engine.codes import ZERO
from rarelex.engine.instructions import FORM

LANES, HEIGHT = 32, FORM.height
_COORDINATE, _ACROSS = FORM.coordinate, 2 * FORM.vector.count
# VNNI takes one factor unsigned. So columns keep their ZERO, and each sum starts less ZERO * sum(row).
_KEPT = ZERO if _COORDINATE is np.uint8 else 0


@njit
def as_words(columns: Any) -> Any:
    """A list's codes as `multiply` takes them."""
    if _KEPT:
        return columns.view(np.uint32)
    wide = np.empty(columns.shape, _COORDINATE)
    for column in range(len(columns)):
        for axis in range(columns.shape[1]):
            wide[column, axis] = np.int32(columns[column, axis]) - np.int32(ZERO)
    return wide.view(np.uint32)


@njit
def multiply(columns: Any, rows: Any, who: Any, tile: Any) -> None:
    """tile[c, lane] = columns[c] . rows[who[lane]], for up to LANES rows. The tile has HEIGHT spare lines."""
    lanes, start = np.zeros((columns.shape[1], LANES), np.uint32), np.zeros(LANES, np.int32)
    signed = np.empty(rows.shape[1], _COORDINATE)
    words = signed.view(np.uint32)
    for lane in range(len(who)):
        row, total = np.uintp(who[lane]), np.int32(0)
        for axis in range(len(signed)):
            signed[axis] = value = np.int32(np.int32(rows[row, axis]) - ZERO)
            total = np.int32(total + value)
        start[lane] = -_KEPT * total
        for axis in range(len(lanes)):
            lanes[axis, lane] = words[axis]
    for first in range(0, len(columns), HEIGHT):
        for lane in range(0, len(who), _ACROSS):
            _block(columns, lanes, start, tile, first, len(columns) - 1, lane)


@intrinsic
def _block(_: Any, columns: Any, lanes: Any, start: Any, tile: Any, first: Any, last: Any, lane: Any) -> Any:
    """tile[c, l] = start[l] + columns[min(c, last)] . lanes[:, l], for a block from (first, lane) on."""
    return types.void(columns, lanes, start, tile, types.intp, types.intp, types.intp), _emit_block


def _emit_block(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    """LLVM does not find this by itself. HEIGHT pairs of vectors of sums stay in registers, and each step
    multiplies a word of a column with a word of each of a vector's rows.
    """
    *arrays, first, last, lane = arguments
    columns, lanes, start, tile = (
        context.make_array(kind)(context, builder, value)
        for kind, value in zip(signature.args, arrays, strict=False)
    )
    integer, depth, vector = first.type, builder.extract_value(lanes.shape, 0), FORM.vector
    floats = ir.VectorType(ir.FloatType(), vector.count)

    def pair(array: Any, line: Any, kind: Any = vector) -> list[Any]:
        begin = builder.gep(array.data, [builder.add(builder.mul(line, integer(LANES)), lane)])
        return [builder.gep(builder.bitcast(begin, kind.as_pointer()), [integer(half)]) for half in (0, 1)]

    lines = [builder.add(first, integer(offset)) for offset in range(HEIGHT)]
    sources = [builder.select(builder.icmp_signed("<", line, last), line, last) for line in lines]
    starts = [builder.load(half, align=1) for half in pair(start, integer(0))]
    sums = [[cgutils.alloca_once_value(builder, value) for value in starts] for _ in lines]
    with cgutils.for_range(builder, depth) as loop:
        factors = [builder.load(half, align=1) for half in pair(lanes, loop.index)]
        for source, totals in zip(sources, sums, strict=True):
            place = builder.gep(columns.data, [builder.add(builder.mul(source, depth), loop.index)])
            spread = _spread(builder, builder.bitcast(builder.load(place), vector.element))
            for total, factor in zip(totals, factors, strict=True):
                builder.store(FORM.step(builder, builder.load(total), spread, factor), total)
    for line, totals in zip(lines, sums, strict=True):
        for total, half in zip(totals, pair(tile, line, floats), strict=True):
            value = builder.load(total)
            builder.store(value if vector == floats else builder.sitofp(value, floats), half, align=1)


def _spread(builder: Any, word: Any) -> Any:
    alone = builder.insert_element(FORM.vector(None), word, cgutils.int32_t(0))
    return builder.shuffle_vector(alone, alone, ir.VectorType(cgutils.int32_t, FORM.vector.count)(None))
