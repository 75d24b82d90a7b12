"""The way from one language's raw vectors into the shared space."""

from dataclasses import dataclass

import numpy as np

from rarelex.core.arrays import Floats, unit

_BLOCK = 4096


@dataclass(frozen=True, eq=False)
class Transform:
    """x -> unit(x @ matrix + intercept). With a `centre`, x first becomes unit(unit(x) - centre)."""

    matrix: Floats
    centre: Floats | None = None
    intercept: Floats | None = None

    def __call__(self, vectors: Floats) -> Floats:
        """(words, raw dimension) to unit rows of (words, shared dimension)."""
        mapped = np.empty((len(vectors), self.matrix.shape[1]), np.float32)
        for start in range(0, len(vectors), _BLOCK):
            block = vectors[start : start + _BLOCK]
            if self.centre is not None:
                block = unit(unit(block) - self.centre)
            block = block @ self.matrix
            mapped[start : start + _BLOCK] = unit(block if self.intercept is None else block + self.intercept)
        return mapped
