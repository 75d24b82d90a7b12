"""A language's vectors as the mappings see them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rarelex.core import Floats, Ints, Transform, unit

Maps = tuple[Transform, Transform]


@dataclass(frozen=True, eq=False)
class Normalised:
    """Indexing gives rows at unit length, centred, and at unit length again. Only they are copied."""

    vectors: Floats

    @cached_property
    def centre(self) -> Floats:
        lengths = np.sqrt(np.vecdot(self.vectors, self.vectors))
        centre: Floats = (1 / lengths) @ self.vectors / len(self)
        return centre

    def through(self, matrix: Floats) -> Transform:
        """The transform of raw vectors that normalises them likewise and then applies `matrix`."""
        return Transform(np.ascontiguousarray(matrix, np.float32), self.centre)

    def principal(self, words: int, dimension: int) -> Floats:
        """The first `words` rows on their first `dimension` principal axes."""
        rows = self[:words]
        rows -= rows.mean(axis=0)
        projected: Floats = rows @ np.linalg.eigh(rows.T @ rows)[1][:, ::-1][:, :dimension]
        return projected

    def spread(self, count: int) -> Ints:
        """Up to `count` rows, evenly spaced over all ranks."""
        return np.unique(np.arange(count) * len(self) // count)

    def __getitem__(self, rows: Ints | slice) -> Floats:
        return unit(unit(self.vectors[rows]) - self.centre)

    def __len__(self) -> int:
        return len(self.vectors)
