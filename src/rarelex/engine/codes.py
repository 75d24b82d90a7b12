"""Vectors rounded to one byte a coordinate."""

import math
from typing import NamedTuple

import numpy as np

from rarelex.core import Floats, Ints
from rarelex.engine.threads import slices

ZERO = 128
# CPUs without VNNI multiply twice as fast if they may sum in 16 bits. They sum the first two and the last two
# of every four coordinates apart, and neither half can overflow within these limits:
# 2 * (ZERO + LARGEST) * LARGEST and _LONGEST_HALF ** 2 are below 2 ** 15.
LARGEST, _LONGEST_HALF = 79, 181


class Codes(NamedTuple):
    """Row r is about (values[r] - ZERO) * scales[r]. `values` is uint8, padded to a multiple of four columns.

    A cosine is off by about 0.002.
    """

    values: Ints
    scales: Floats

    @classmethod
    def of(cls, vectors: Floats) -> "Codes":
        size, dimension = vectors.shape
        codes = cls(np.full((size, dimension + -dimension % 4), ZERO, np.uint8), np.empty(size, np.float32))
        halves = np.eye(2, dtype=np.float32)[:, np.arange(dimension) // 2 % 2].copy()
        before_rounding = _LONGEST_HALF - math.sqrt(halves[0].sum()) / 2
        for part in slices(size, 256):
            squares = np.square(vectors[part])
            longest = np.vecdot(squares[:, None], halves).max(axis=1) / before_rounding**2
            codes.scales[part] = np.sqrt(np.maximum(longest, squares.max(axis=1) / LARGEST**2)).clip(1e-15)
            codes.values[part, :dimension] = np.rint(vectors[part] / codes.scales[part, None]) + ZERO
        return codes

    def narrowed(self) -> "Codes":
        """Within the limits. Earlier models have codes that each span a byte's whole range."""
        if np.abs(self.integers(slice(16))).max() <= LARGEST:
            return self
        parts = [Codes.of(self.integers(part)) for part in slices(len(self.scales), 4096)]
        values, scales = map(np.concatenate, zip(*parts, strict=True))
        return Codes(values, scales * self.scales)

    def take(self, rows: Ints | slice) -> "Codes":
        return Codes(self.values[rows], self.scales[rows])

    def integers(self, rows: slice) -> Floats:
        return np.subtract(self.values[rows], ZERO, dtype=np.float32)
