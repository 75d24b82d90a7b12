"""Products of codes, for the compiled scans: by AVX-512 VNNI where the CPU has it, else by BLAS.

`multiply(columns, rows, who, tile)` sets tile[c, lane] to columns[c] . rows[who[lane]], for up to LANES
rows. The tile needs HEIGHT spare lines. Such sums are exact in float32, so both ways give the same bits.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.core import cgutils, registry
from numba.extending import intrinsic

from rarelex.engine.codes import ZERO

HAS_VNNI = "+avx512vnni" in registry.cpu_target.target_context.codegen().magic_tuple()[2]
LANES = 32 if HAS_VNNI else 64
HEIGHT = 8

_WORD = ir.IntType(32)
_WORDS, _FLOATS = ir.VectorType(_WORD, 16), ir.VectorType(ir.FloatType(), 16)


def _multiply_by_blas(columns: Any, rows: Any, who: Any, tile: Any) -> None:
    dimension = rows.shape[1]
    left, right = np.empty((len(columns), dimension), np.float32), np.zeros((LANES, dimension), np.float32)
    for column in range(len(columns)):
        for axis in range(dimension):
            left[column, axis] = np.float32(columns[column, axis]) - np.float32(ZERO)
    for lane in range(len(who)):
        for axis in range(dimension):
            right[lane, axis] = np.float32(rows[who[lane], axis]) - np.float32(ZERO)
    np.dot(left, right.T, tile[: len(columns)])


def _multiply_by_vnni(columns: Any, rows: Any, who: Any, tile: Any) -> None:
    """The instruction takes one factor signed and one unsigned, so the sums start less ZERO * sum(row)."""
    words, fours = rows.view(np.uint32), columns.view(np.uint32)
    lanes, start = np.empty((words.shape[1], LANES), np.uint32), np.empty(LANES, np.int32)
    for lane in range(len(who)):
        row, total = np.uintp(who[lane]), np.int32(-ZERO * rows.shape[1])
        for axis in range(rows.shape[1]):
            total = np.int32(total + rows[row, axis])
        start[lane] = -ZERO * total
        for axis in range(len(lanes)):
            lanes[axis, lane] = words[row, axis] ^ np.uint32(ZERO * 0x01010101)
    for first in range(0, len(columns), HEIGHT):
        _block(fours, lanes, start, tile, first, len(columns) - 1)


@intrinsic
def _block(_: Any, columns: Any, lanes: Any, start: Any, tile: Any, first: Any, last: Any) -> Any:
    """tile[c, lane] = start[lane] + columns[min(c, last)] . lanes[:, lane], for HEIGHT c from `first` on."""
    return types.void(columns, lanes, start, tile, types.intp, types.intp), _emit_block


def _emit_block(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    """LLVM does not find this by itself. The HEIGHT x LANES sums stay in 16 registers, and each vpdpbusd
    multiplies four bytes of a column with four bytes of each of 16 rows.
    """
    *arrays, first, last = arguments
    columns, lanes, start, tile = (
        context.make_array(kind)(context, builder, value)
        for kind, value in zip(signature.args, arrays, strict=False)
    )
    integer, depth = first.type, builder.extract_value(lanes.shape, 0)
    kind = ir.FunctionType(_WORDS, [_WORDS] * 3)
    dot = cgutils.get_or_insert_function(builder.module, kind, "llvm.x86.avx512.vpdpbusd.512")

    def halves(array: Any, line: Any, kind: Any = _WORDS) -> list[Any]:
        begin = builder.gep(array.data, [builder.mul(line, integer(LANES))])
        return [builder.gep(builder.bitcast(begin, kind.as_pointer()), [integer(half)]) for half in (0, 1)]

    lines = [builder.add(first, integer(offset)) for offset in range(HEIGHT)]
    sources = [builder.select(builder.icmp_signed("<", line, last), line, last) for line in lines]
    starts = [builder.load(half, align=1) for half in halves(start, integer(0))]
    sums = [[cgutils.alloca_once_value(builder, value) for value in starts] for _ in lines]
    with cgutils.for_range(builder, depth) as loop:
        factors = [builder.load(half, align=1) for half in halves(lanes, loop.index)]
        for source, totals in zip(sources, sums, strict=True):
            word = builder.load(
                builder.gep(columns.data, [builder.add(builder.mul(source, depth), loop.index)])
            )
            alone = builder.insert_element(_WORDS(None), word, _WORD(0))
            spread = builder.shuffle_vector(alone, alone, _WORDS(None))
            for total, factor in zip(totals, factors, strict=True):
                builder.store(builder.call(dot, [builder.load(total), spread, factor]), total)
    for line, totals in zip(lines, sums, strict=True):
        for total, half in zip(totals, halves(tile, line, _FLOATS), strict=True):
            builder.store(builder.sitofp(builder.load(total), _FLOATS), half, align=1)


multiply = njit(_multiply_by_vnni if HAS_VNNI else _multiply_by_blas)
