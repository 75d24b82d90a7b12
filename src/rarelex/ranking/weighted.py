"""The ensemble of Braune et al. 2018 (equation 4)."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import ClassVar

import numpy as np

from rarelex.core import Candidates, Columns, Floats
from rarelex.ranking.ranker import Flags, Ranker

_STEPS = 11
_LARGEST_GRID = _STEPS**5


@dataclass(frozen=True, eq=False)
class WeightedSum(Ranker):
    """score = sum of weight * column, with 0 for a missing value."""

    key: ClassVar[str] = "weighted sum"
    columns: Sequence[str]
    weights: Floats

    @classmethod
    def fit(cls, table: Candidates, right: Flags, columns: Sequence[str]) -> "WeightedSum":
        """The weights from 0 to 1, in steps of 0.1, that put most right answers first."""
        grid, values = _grid(len(columns)), _values(table, columns)
        hits = np.zeros(len(grid), np.int32)
        for start, stop in pairwise(table.bounds):
            good, bad = values[start:stop][right[start:stop]], values[start:stop][~right[start:stop]]
            if len(good) and len(bad):
                hits += (_front(good) @ grid.T).max(axis=0) > (_front(bad) @ grid.T).max(axis=0)
        # Of equally good weights, the most even.
        return cls(list(columns), grid[np.lexsort((-grid.sum(axis=1), -hits))[0]])

    def judge(self, table: Candidates) -> tuple[Floats, None]:
        return (_values(table, self.columns) * self.weights).sum(axis=1), None

    def reasons(self, table: Candidates) -> Columns:
        reasons: Columns = {}
        for name, term in zip(self.columns, (_values(table, self.columns) * self.weights).T, strict=True):
            proposer = name.partition(".")[0]
            reasons[proposer] = reasons.get(proposer, 0) + term
        return reasons


def _values(table: Candidates, columns: Sequence[str]) -> Floats:
    values: Floats = np.nan_to_num(np.stack([table.columns[name] for name in columns], axis=1))
    return values


def _grid(size: int) -> Floats:
    """Every combination of weights or, past five weights, a fixed sample of them."""
    if _STEPS**size <= _LARGEST_GRID:
        steps = np.indices([_STEPS] * size).reshape(size, -1).T[1:]
    else:
        steps = np.random.default_rng(0).integers(_STEPS, size=(_LARGEST_GRID, size))
    return (steps / (_STEPS - 1)).astype(np.float32)


def _front(rows: Floats) -> Floats:
    """The rows that no other matches in every column: only these can come first under any weights."""
    rows = np.unique(rows, axis=0)
    front: Floats = rows[(rows[:, None] <= rows[None]).all(axis=2).sum(axis=1) == 1]
    return front
