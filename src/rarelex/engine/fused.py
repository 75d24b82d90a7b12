"""Product and log-sum-exp in one Triton kernel, so that no tile reaches the card's memory."""

import math
from typing import Any

import torch
import triton
import triton.language as tl

_HEIGHT, _WIDTH = 128, 128


def logsumexp(rows: Any, columns: Any, penalty: Any, epsilon: float, depth: int) -> Any:
    """As `tiles.logsumexp`. The dimension is a multiple of `depth`."""
    scale = math.log2(math.e) / epsilon
    result = torch.empty(len(rows), dtype=torch.float32, device=rows.device)
    with torch.cuda.device(rows.device):
        _log2_sums[(triton.cdiv(len(rows), _HEIGHT),)](
            *(rows, columns, penalty * scale, result, len(rows), len(columns), scale),
            *(rows.shape[1], _HEIGHT, _WIDTH, depth),
            num_warps=4,
            num_stages=3,
        )
    return result / scale


@triton.jit
def _log2_sums(  # type: ignore[no-untyped-def]
    rows,
    columns,
    penalty,
    result,
    row_count,
    column_count,
    scale,
    dimension: tl.constexpr,
    height: tl.constexpr,
    width: tl.constexpr,
    depth: tl.constexpr,
):
    """A program takes `height` rows past all the columns, with a running maximum as in FlashAttention."""
    row = tl.program_id(0) * height + tl.arange(0, height)
    axis = tl.arange(0, depth)
    # Past the end, the last vector is read again, which is cheaper than a mask.
    left = rows + tl.minimum(row, row_count - 1).to(tl.int64)[:, None] * dimension + axis[None, :]
    top = tl.full((height,), float("-inf"), tl.float32)
    total = tl.zeros((height,), tl.float32)
    for start in range(0, column_count, width):
        column = start + tl.arange(0, width)
        right = (
            columns + tl.minimum(column, column_count - 1).to(tl.int64)[None, :] * dimension + axis[:, None]
        )
        tile = tl.zeros((height, width), tl.float32)
        for offset in range(0, dimension, depth):
            tile = tl.dot(tl.load(left + offset), tl.load(right + offset), tile)
        tile = tile * scale - tl.load(penalty + column, column < column_count, float("inf"))[None, :]
        raised = tl.maximum(top, tl.max(tile, 1))
        total = total * tl.exp2(top - raised) + tl.sum(tl.exp2(tile - raised[:, None]), 1)
        top = raised
    tl.store(result + row, top + tl.log2(total), row < row_count)
