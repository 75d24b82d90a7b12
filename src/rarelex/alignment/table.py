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

    def at(self, rows: Ints, columns: Ints) -> Floats:
        """The entry of each cell; 0 if either index is -1."""
        low, high = self.bounds[rows], np.where(rows < 0, 0, self.bounds[rows + 1])
        values = np.zeros(len(rows), np.float32)
        live = np.flatnonzero(low < high)
        while len(live):  # A binary search of all the rows at once.
            middle = (low[live] + high[live]) // 2
            found, wanted = self.columns[middle], columns[live]
            values[live[found == wanted]] = self.values[middle[found == wanted]]
            low[live[found <= wanted]] = middle[found <= wanted] + 1
            high[live[found >= wanted]] = middle[found >= wanted]
            live = live[low[live] < high[live]]
        return values

    def row(self, row: int, most: int) -> dict[int, float]:
        """The largest entries of a row, largest first; none for row -1."""
        if row < 0:
            return {}
        start, stop = self.bounds[row : row + 2]
        best = start + np.argsort(-self.values[start:stop], kind="stable")[:most]
        return dict(zip(self.columns[best].tolist(), self.values[best].tolist(), strict=True))
