"""Vectors rounded to one byte a coordinate."""

from typing import NamedTuple

import numpy as np

from rarelex.core import Floats, Ints
from rarelex.engine.threads import slices

ZERO = 128


class Codes(NamedTuple):
    """Row r is about (values[r] - ZERO) * scales[r]. `values` is uint8, padded to a multiple of four columns.

    A cosine of 300 dimensions is off by about 0.001.
    """

    values: Ints
    scales: Floats

    @classmethod
    def of(cls, vectors: Floats) -> "Codes":
        size, dimension = vectors.shape
        codes = cls(np.full((size, dimension + -dimension % 4), ZERO, np.uint8), np.empty(size, np.float32))
        for part in slices(size, 512):
            codes.scales[part] = np.maximum(np.abs(vectors[part]).max(axis=1), 1e-20) / 127
            codes.values[part, :dimension] = np.rint(vectors[part] / codes.scales[part, None]) + ZERO
        return codes

    def take(self, rows: Ints | slice) -> "Codes":
        return Codes(self.values[rows], self.scales[rows])

    def integers(self, rows: slice) -> Floats:
        return np.subtract(self.values[rows], ZERO, dtype=np.float32)
