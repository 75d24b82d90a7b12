"""The ways in which CPUs multiply codes, as LLVM instructions. All give exact sums, and so the same bits.

Each works on vectors of 32-bit words, and adds to each word of `totals` the products of the coordinates
that are packed in the same word of two factors.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba.core import cgutils, registry

_INTEGER, _SHORT, _FLOAT = ir.IntType(32), ir.IntType(16), ir.FloatType()


class Form(NamedTuple):
    """`coordinate` is the type in which a code is multiplied. `height` pairs of sums fit the registers."""

    name: str
    coordinate: type[np.number[Any]]
    vector: Any
    height: int
    step: Callable[[Any, Any, Any, Any], Any]


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


def _four_bytes(builder: Any, totals: Any, unsigned: Any, signed: Any) -> Any:
    name = f"llvm.x86.avx512.vpdpbusd.{32 * totals.type.count}"
    return _call(builder, name, totals.type, totals, unsigned, signed)


def _two_shorts(builder: Any, totals: Any, *factors: Any) -> Any:
    """AVX2 can multiply bytes too, but sums them in 16 bits, where ours would overflow."""
    shorts = (builder.bitcast(factor, ir.VectorType(_SHORT, 16)) for factor in factors)
    return builder.add(totals, _call(builder, "llvm.x86.avx2.pmadd.wd", totals.type, *shorts))


def _one_float(builder: Any, totals: Any, *factors: Any) -> Any:
    """Sums of products of bytes are exact in float32 up to 1,040 dimensions."""
    return _call(builder, "llvm.fmuladd.v8f32", totals.type, *factors, totals)


# By the CPU feature that each needs, fastest first. LLVM splits the last one's vectors to suit any CPU.
FORMS = {
    "+avx512vnni": Form("AVX-512 VNNI", np.uint8, ir.VectorType(_INTEGER, 16), 8, _four_bytes),
    "+avxvnni": Form("AVX-VNNI", np.uint8, ir.VectorType(_INTEGER, 8), 6, _four_bytes),
    "+avx2": Form("AVX2", np.int16, ir.VectorType(_INTEGER, 8), 5, _two_shorts),
    "": Form("portable", np.float32, ir.VectorType(_FLOAT, 8), 5, _one_float),
}
_FEATURES = {"", *registry.cpu_target.target_context.codegen().magic_tuple()[2].split(",")}
FORM = next(form for feature, form in FORMS.items() if feature in _FEATURES)
