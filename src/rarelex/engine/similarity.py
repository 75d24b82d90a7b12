"""The matrix of inner products, never held whole."""

from dataclasses import dataclass

import numpy as np

from rarelex.data import Floats, Ints

_CELLS = 1 << 23


@dataclass(frozen=True, eq=False)
class Similarity:
    """S = rows @ columns.T"""

    rows: Floats
    columns: Floats

    @property
    def T(self) -> "Similarity":
        return Similarity(self.columns, self.rows)

    def top_k(self, k: int, penalty: Floats | None = None, *, exact: bool = True) -> tuple[Ints, Floats]:
        """Each row's k best columns by S - penalty, best first."""
        k = min(k, len(self.columns))
        indices = np.empty((len(self.rows), k), np.int64)
        scores = np.empty((len(self.rows), k), np.float32)
        for part in self._parts():
            tile = self.rows[part] @ self.columns.T - (0 if penalty is None else penalty)
            best = tile.argmax(1)[:, None] if k == 1 else np.argpartition(tile, -k, axis=1)[:, -k:]
            order = np.argsort(-np.take_along_axis(tile, best, 1), axis=1, kind="stable")
            indices[part] = np.take_along_axis(best, order, 1)
            scores[part] = np.take_along_axis(tile, indices[part], 1)
        return indices, scores

    def logsumexp(self, epsilon: float, penalty: Floats | None = None) -> Floats:
        """Each row's epsilon * log sum exp((S - penalty) / epsilon)."""
        result = np.empty(len(self.rows), np.float32)
        for part in self._parts():
            tile = self.rows[part] @ self.columns.T - (0 if penalty is None else penalty)
            top = tile.max(1)
            result[part] = top + epsilon * np.log(np.exp((tile - top[:, None]) / epsilon).sum(1))
        return result

    def _parts(self) -> list[slice]:
        step = max(1, _CELLS // max(1, len(self.columns)))
        return [slice(start, start + step) for start in range(0, len(self.rows), step)]
