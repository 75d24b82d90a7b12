"""Vectors rounded to one byte a coordinate."""

from typing import NamedTuple

import numpy as np

from rarelex.data import Floats, Ints
from rarelex.engine.threads import slices


class Codes(NamedTuple):
    """Row r is about values[r] * scales[r]. `values` is int8, with zeros up to a multiple of four columns.

    A cosine of 300 dimensions is off by about 0.001.
    """

    values: Ints
    scales: Floats

    @classmethod
    def of(cls, vectors: Floats) -> "Codes":
        size, dimension = vectors.shape
        codes = cls(np.zeros((size, dimension + -dimension % 4), np.int8), np.empty(size, np.float32))
        for part in slices(size, 512):
            codes.scales[part] = np.maximum(np.abs(vectors[part]).max(axis=1), 1e-20) / 127
            codes.values[part, :dimension] = np.rint(vectors[part] / codes.scales[part, None])
        return codes

    def take(self, rows: Ints | slice) -> "Codes":
        return Codes(self.values[rows], self.scales[rows])
