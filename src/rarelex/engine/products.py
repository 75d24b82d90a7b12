"""Products of int8 codes, for the compiled scans: by AVX-512 VNNI where the CPU has it, else by BLAS.

Sums of such small integers are exact in float32, so both ways give the same bits. `prepare` readies a
list's codes once; `multiply` then fills tile[c, lane] with the product of column c and row who[lane].
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import njit, types
from numba.core import cgutils, registry
from numba.extending import intrinsic

HAS_VNNI = "+avx512vnni" in registry.cpu_target.target_context.codegen().magic_tuple()[2]
LANES = 32 if HAS_VNNI else 64
HEIGHT = 8


@intrinsic
def _block(context: Any, columns: Any, lanes: Any, start: Any, tile: Any, first: Any) -> Any:
    """tile[first + c, lane] = start[lane] + columns[first + c] . lanes[:, lane], for c below HEIGHT.

    LLVM does not find this by itself: the HEIGHT x LANES sums stay in 16 registers, and each vpdpbusd
    multiplies four unsigned bytes of a column with four signed bytes of each of 16 rows.
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        columns, lanes, start, tile = (
            context.make_array(kind)(context, builder, value)
            for kind, value in zip(signature.args[:4], arguments, strict=False)
        )
        word, integer = ir.IntType(32), arguments[4].type
        words, floats = ir.VectorType(word, 16), ir.VectorType(ir.FloatType(), 16)
        dot = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(words, [words] * 3), "llvm.x86.avx512.vpdpbusd.512"
        )

        def address(array: Any, row: Any, half: int, kind: Any = words) -> Any:
            offset = builder.add(builder.mul(row, integer(LANES)), integer(16 * half))
            return builder.bitcast(builder.gep(array.data, [offset]), kind.as_pointer())

        def load(array: Any, row: Any) -> list[Any]:
            return [builder.load(address(array, row, half), align=1) for half in range(LANES // 16)]

        depth = builder.extract_value(lanes.shape, 0)
        places = [builder.add(arguments[4], integer(c)) for c in range(HEIGHT)]
        sums = [[cgutils.alloca_once_value(builder, v) for v in load(start, integer(0))] for _ in places]
        with cgutils.for_range(builder, depth) as loop:
            halves = load(lanes, loop.index)
            for place, totals in zip(places, sums, strict=True):
                offset = builder.add(builder.mul(place, depth), loop.index)
                four = builder.load(builder.gep(columns.data, [offset]))
                spread = builder.insert_element(words(None), four, word(0))
                spread = builder.shuffle_vector(spread, spread, words(None))
                for total, half in zip(totals, halves, strict=True):
                    builder.store(builder.call(dot, [builder.load(total), spread, half]), total)
        for place, totals in zip(places, sums, strict=True):
            for half, total in enumerate(totals):
                value = builder.sitofp(builder.load(total), floats)
                builder.store(value, address(tile, place, half, floats), align=1)

    return types.void(columns, lanes, start, tile, types.intp), generate


def _prepare_for_vnni(codes: Any) -> Any:
    """Each code plus 128, since one factor must be unsigned; four to a word, in whole blocks."""
    shifted = np.empty(((len(codes) + HEIGHT - 1) // HEIGHT * HEIGHT, codes.shape[1]), np.uint8)
    for column in range(len(codes)):
        for axis in range(codes.shape[1]):
            shifted[column, axis] = codes[column, axis] + 128
    return shifted.view(np.int32)


def _multiply_by_vnni(columns: Any, rows: Any, who: Any, tile: Any) -> None:
    lanes = np.empty((columns.shape[1], LANES), np.int32)
    start = np.empty(LANES, np.int32)
    words = rows.view(np.int32)
    for lane in range(len(who)):
        row, total = np.uintp(who[lane]), np.int32(0)
        for axis in range(rows.shape[1]):
            total = np.int32(total + rows[row, axis])
        start[lane] = -128 * total
        for axis in range(len(lanes)):
            lanes[axis, lane] = words[row, axis]
    for first in range(0, len(columns), HEIGHT):
        _block(columns, lanes, start, tile, first)


def _prepare_for_blas(codes: Any) -> Any:
    return codes.astype(np.float32)


def _multiply_by_blas(columns: Any, rows: Any, who: Any, tile: Any) -> None:
    lanes = np.zeros((LANES, rows.shape[1]), np.float32)
    for lane in range(len(who)):
        for axis in range(rows.shape[1]):
            lanes[lane, axis] = rows[who[lane], axis]
    np.dot(columns, lanes.T, tile[: len(columns)])


prepare = njit(_prepare_for_vnni if HAS_VNNI else _prepare_for_blas)
multiply = njit(_multiply_by_vnni if HAS_VNNI else _multiply_by_blas)
