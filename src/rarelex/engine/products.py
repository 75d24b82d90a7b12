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
_SUMS = FORM.sums_a_word
_WORDS = FORM.vector.count // _SUMS


@njit
def as_factors(rows: Any) -> Any:
    """Each row's signed bytes as words, and a last word for its sums to start from.

    The columns stay unsigned, so that start takes away what their ZERO will add.
    """
    factors = np.empty((len(rows), rows.shape[1] // 4 + 1), np.uint32)
    signed = factors.view(np.int8)
    for row in range(len(rows)):
        for axis in range(rows.shape[1]):
            signed[row, axis] = np.int32(rows[row, axis]) - ZERO
        low = high = 0
        for axis in range(0, rows.shape[1], 4):
            low -= ZERO * (signed[row, axis] + signed[row, axis + 1])
            high -= ZERO * (signed[row, axis + 2] + signed[row, axis + 3])
        factors[row, -1] = low + high if _SUMS == 1 else low & 0xFFFF | high << 16
    return factors


@njit
def multiply(columns: Any, factors: Any, who: Any, lanes: Any, tile: Any) -> None:
    """tile[c, lane] = columns[c] . factors[who[lane]], for up to LANES rows. The tile has HEIGHT spare lines.

    `lanes` is room for (words of a factor, LANES).
    """
    for lane in range(len(who)):
        row = np.uintp(who[lane])
        for axis in range(len(lanes)):
            lanes[axis, lane] = factors[row, axis]
    words = columns.view(np.uint32)
    for first in range(0, len(words), HEIGHT):
        for lane in range(0, len(who), 2 * _WORDS):
            _block(words, lanes, tile, first, len(words) - 1, lane)


@intrinsic
def _block(_: Any, columns: Any, lanes: Any, tile: Any, first: Any, last: Any, lane: Any) -> Any:
    """tile[c, l] = lanes[-1, l] + columns[min(c, last)] . lanes[:-1, l], for a block from (first, lane)."""
    return types.void(columns, lanes, tile, types.intp, types.intp, types.intp), _emit_block


def _emit_block(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    """LLVM does not find this by itself. HEIGHT pairs of vectors of sums stay in registers, and each step
    multiplies a word of a column with a word of each of a vector's rows.
    """
    *arrays, first, last, lane = arguments
    columns, lanes, tile = (
        context.make_array(kind)(context, builder, value)
        for kind, value in zip(signature.args, arrays, strict=False)
    )
    integer, depth = first.type, builder.extract_value(columns.shape, 1)
    floats = ir.VectorType(ir.FloatType(), _WORDS)

    def pair(array: Any, line: Any, kind: Any = FORM.vector) -> list[Any]:
        begin = builder.gep(array.data, [builder.add(builder.mul(line, integer(LANES)), lane)])
        return [builder.gep(builder.bitcast(begin, kind.as_pointer()), [integer(half)]) for half in (0, 1)]

    lines = [builder.add(first, integer(offset)) for offset in range(HEIGHT)]
    sources = [builder.select(builder.icmp_signed("<", line, last), line, last) for line in lines]
    starts = [builder.load(half, align=1) for half in pair(lanes, depth)]
    sums = [[cgutils.alloca_once_value(builder, value) for value in starts] for _ in lines]
    with cgutils.for_range(builder, depth) as loop:
        factors = [builder.load(half, align=1) for half in pair(lanes, loop.index)]
        for source, totals in zip(sources, sums, strict=True):
            place = builder.gep(columns.data, [builder.add(builder.mul(source, depth), loop.index)])
            word = builder.bitcast(spread(builder, builder.load(place), _WORDS), FORM.vector)
            for total, factor in zip(totals, factors, strict=True):
                builder.store(FORM.step(builder, builder.load(total), word, factor), total)
    for line, totals in zip(lines, sums, strict=True):
        for total, half in zip(totals, pair(tile, line, floats), strict=True):
            builder.store(builder.sitofp(_whole(builder, builder.load(total)), floats), half, align=1)


def _whole(builder: Any, sums: Any) -> Any:
    """One sum a word."""
    if _SUMS == 1:
        return sums
    words = builder.bitcast(sums, ir.VectorType(cgutils.int32_t, _WORDS))
    half = words.type([16] * _WORDS)
    return builder.add(builder.ashr(words, half), builder.ashr(builder.shl(words, half), half))


def spread(builder: Any, value: Any, count: int) -> Any:
    """A vector of `count` copies."""
    alone = builder.insert_element(ir.VectorType(value.type, count)(None), value, cgutils.int32_t(0))
    return builder.shuffle_vector(alone, alone, ir.VectorType(cgutils.int32_t, count)(None))
