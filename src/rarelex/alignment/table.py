"""A sparse matrix that needs no SciPy to read."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from rarelex.core import Floats, Ints


class SparseRows(NamedTuple):
    """Compressed sparse rows, as Numba takes them."""

    bounds: Ints
    columns: Ints
    values: Floats

    @classmethod
    def of(cls, matrix: Any) -> "SparseRows":
        rows = matrix.tocsr()
        rows.sort_indices()
        return cls(rows.indptr.astype(np.int64), rows.indices.astype(np.int32), rows.data.astype(np.float32))


@dataclass(frozen=True, eq=False)
class LinkCounts:
    """How often each source row was linked to each target row, and the totals of either."""

    bounds: Ints
    columns: Ints
    values: Floats
    row_totals: Floats
    column_totals: Floats

    @classmethod
    def of(cls, matrix: Any) -> "LinkCounts":
        return cls(*SparseRows.of(matrix), *(matrix.sum(axis=axis).astype(np.float32) for axis in (1, 0)))

    def row(self, row: int, most: int) -> dict[int, float]:
        """The largest entries of a row, largest first; none for row -1."""
        if row < 0:
            return {}
        start, stop = self.bounds[row : row + 2]
        best = start + np.argsort(-self.values[start:stop], kind="stable")[:most]
        return dict(zip(self.columns[best].tolist(), self.values[best].tolist(), strict=True))
