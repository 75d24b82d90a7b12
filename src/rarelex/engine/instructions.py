"""The ways in which CPUs multiply codes, as LLVM instructions. All give exact sums, and so the same bits.

Each works on vectors of 32-bit words of four bytes. It multiplies the unsigned bytes of one factor by the
signed bytes of the other, and adds the products to `totals`: all four to one sum, or two each to two sums of
16 bits. Those wrap around on the way, but the limits of `Codes` bring them back into range at the end.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from llvmlite import ir
from numba.core import cgutils, registry

_INTEGER, _SHORT, _BYTE = ir.IntType(32), ir.IntType(16), ir.IntType(8)


class Form(NamedTuple):
    """`vector` is the type of the sums, and `height` pairs of them fit the registers."""

    name: str
    vector: Any
    height: int
    step: Callable[[Any, Any, Any, Any], Any]

    @property
    def sums_a_word(self) -> int:
        return 1 if self.vector.element == _INTEGER else 2


def _call(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    kind = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)


def _four_bytes(builder: Any, totals: Any, unsigned: Any, signed: Any) -> Any:
    name = f"llvm.x86.avx512.vpdpbusd.{32 * totals.type.count}"
    return _call(builder, name, totals.type, totals, unsigned, signed)


def _two_bytes(builder: Any, totals: Any, *factors: Any) -> Any:
    as_bytes = (builder.bitcast(factor, ir.VectorType(_BYTE, 32)) for factor in factors)
    return builder.add(totals, _call(builder, "llvm.x86.avx2.pmadd.ub.sw", totals.type, *as_bytes))


def _one_byte(builder: Any, totals: Any, unsigned: Any, signed: Any) -> Any:
    eight = totals.type([8] * totals.type.count)
    for left, right in (unsigned, signed), (builder.shl(unsigned, eight), builder.shl(signed, eight)):
        totals = builder.add(totals, builder.mul(builder.lshr(left, eight), builder.ashr(right, eight)))
    return totals


# By the CPU feature that each needs, fastest first. LLVM splits the last one's vectors to suit any CPU.
FORMS = {
    "+avx512vnni": Form("AVX-512 VNNI", ir.VectorType(_INTEGER, 16), 8, _four_bytes),
    "+avxvnni": Form("AVX-VNNI", ir.VectorType(_INTEGER, 8), 6, _four_bytes),
    "+avx2": Form("AVX2", ir.VectorType(_SHORT, 16), 6, _two_bytes),
    "": Form("portable", ir.VectorType(_SHORT, 16), 5, _one_byte),
}
_FEATURES = {"", *registry.cpu_target.target_context.codegen().magic_tuple()[2].split(",")}
FORM = next(form for feature, form in FORMS.items() if feature in _FEATURES)
