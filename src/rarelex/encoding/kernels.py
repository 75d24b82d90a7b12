"""Rows to bytes in one pass over memory, where PyTorch would make several."""

from typing import Any

import numpy as np

from rarelex.engine.codes import ZERO
from rarelex.engine.compiling import compiled

_SMALLEST = int(np.float32(1e-20).view(np.int32))


@compiled()
def to_bytes(rows: Any, stretch: Any, values: Any, scales: Any) -> None:
    """Fill `values` and `scales`, so that rows[r] * stretch is (values[r] - ZERO) * scales[r]."""
    row = np.empty(rows.shape[1], np.float32)
    # Without its sign, a float's bits are an integer of the same order, and a maximum of integers vectorises.
    bits = row.view(np.int32)
    for r in range(len(rows)):
        for axis in range(len(row)):
            row[axis] = rows[r, axis] * stretch[axis]
        top = np.int32(_SMALLEST)
        for axis in range(len(row)):
            top = max(top, np.int32(bits[axis] & 0x7FFFFFFF))
        scales[r] = np.int32(top).view(np.float32) / np.float32(127)
        inverse = np.float32(1) / scales[r]
        for axis in range(len(row)):
            values[r, axis] = np.int32(np.rint(row[axis] * inverse)) + ZERO
