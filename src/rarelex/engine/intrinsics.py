"""Two steps of the scans that LLVM does not derive from Python."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from rarelex.engine.products import LANES, spread

_LINE = ir.VectorType(ir.FloatType(), LANES)


@intrinsic
def reaching(_: Any, tile: Any, place: Any, scale: Any, scales: Any, cost: Any, floors: Any) -> Any:
    """A bit for each lane in which tile[place] * scale * scales - cost >= floors."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        def line(argument: int, row: Any) -> Any:
            array = context.make_array(signature.args[argument])(context, builder, arguments[argument])
            return builder.load(builder.gep(builder.bitcast(array.data, _LINE.as_pointer()), [row]), align=1)

        first = cgutils.intp_t(0)
        scores = builder.fmul(line(0, arguments[1]), spread(builder, arguments[2], LANES))
        scores = builder.fsub(builder.fmul(scores, line(3, first)), spread(builder, arguments[4], LANES))
        flags = builder.fcmp_ordered(">=", scores, line(5, first))
        return builder.zext(builder.bitcast(flags, ir.IntType(LANES)), ir.IntType(64))

    return types.int64(tile, types.intp, types.float32, scales, types.float32, floors), emit


@intrinsic
def prefetch(_: Any, address: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        read, second_level, data = (cgutils.int32_t(flag) for flag in (0, 2, 1))
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        prefetch = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(prefetch, [builder.inttoptr(arguments[0], cgutils.voidptr_t), read, second_level, data])

    return types.void(types.intp), emit
