"""The matrix of inner products, never held whole."""

import copy
from collections.abc import Iterator
from typing import Any

import numpy as np

from rarelex.core import Floats, Ints
from rarelex.engine import keys, placement, tiles
from rarelex.engine.backend import Reduction
from rarelex.engine.threads import reported

# A pass over more cells than this shows its progress.
_LONG = 1 << 30
# exp(32) times the size of a vocabulary, and the inverse of that, multiply within float32.
_SAFE_EXPONENT = 32


class Similarity:
    """S = rows @ columns.T, as exact reductions. They run where the engine was running when S was made.

    A penalty has one value a column.
    """

    def __init__(self, rows: Floats, columns: Floats) -> None:
        self.rows, self.columns = np.asarray(rows, np.float32), np.asarray(columns, np.float32)
        self._backend = placement.backend.get()
        self._placed = self._backend.place(rows), self._backend.place(columns)

    @property
    def T(self) -> "Similarity":
        turned = copy.copy(self)
        turned.rows, turned.columns, turned._placed = self.columns, self.rows, self._placed[::-1]
        return turned

    def top_k(self, k: int, penalty: Floats | None = None) -> tuple[Ints, Floats]:
        """The columns and scores of each row's k largest S - penalty, best first: (rows, k) each.

        k is clamped to the number of columns.
        """
        k, penalty = min(k, len(self.columns)), self._or_zero(penalty)
        if k == 0 or len(self.rows) == 0:
            return keys.unpack(keys.vacant(len(self.rows), k))
        return keys.unpack(np.concatenate(list(self._reduce("top_k", penalty, k))))

    def logsumexp(self, epsilon: float, penalty: Floats | None = None) -> Floats:
        """Each row's soft maximum, epsilon * log sum exp((S - penalty) / epsilon)."""
        parts = self._reduce("logsumexp", self._or_zero(penalty), float(epsilon))
        return np.concatenate(list(parts), dtype=np.float32)

    def sinkhorn_step(self, epsilon: float, penalty: Floats) -> Floats:
        """`T.logsumexp(epsilon, logsumexp(epsilon, penalty))`, from one product where that is safe."""
        reach = np.sqrt(np.vecdot(self.rows, self.rows).max() * np.vecdot(self.columns, self.columns).max())
        has_room = self._backend.keeps_strips and tiles.CELLS // len(self.columns) >= 64
        if not has_room or reach / epsilon > _SAFE_EXPONENT:
            return self.T.logsumexp(epsilon, self.logsumexp(epsilon, penalty))
        least = float(penalty.min())
        mass = sum(self._reduce("column_mass", self._or_zero(penalty) - least, float(epsilon)))
        stepped: Floats = (epsilon * np.log(mass) + least).astype(np.float32)
        return stepped

    def _or_zero(self, penalty: Floats | None) -> Floats:
        return np.zeros(len(self.columns), np.float32) if penalty is None else np.asarray(penalty, np.float32)

    def _reduce(self, reduction: Reduction, penalty: Floats, setting: float) -> Iterator[Any]:
        parts = self._backend.reduce(reduction, *self._placed, penalty, setting)
        return reported(parts, len(self.rows), len(self.rows) * len(self.columns) > _LONG)
