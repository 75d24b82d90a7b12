"""fastText's character n-gram vectors (Bojanowski et al. 2017)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rarelex.data.arrays import Floats


@dataclass(frozen=True, eq=False)
class Subwords:
    """`buckets` is (hash buckets, dimension); n-grams have `shortest` to `longest` characters."""

    buckets: Floats
    shortest: int
    longest: int

    def rows(self, word: str) -> list[int]:
        marked = f"<{word}>"
        return [
            _hash(marked[start : start + length]) % len(self.buckets)
            for start in range(len(marked))
            for length in range(max(self.shortest, 1), min(self.longest, len(marked) - start) + 1)
            if length > 1 or 0 < start < len(marked) - 1
        ]

    def vectors(self, words: Sequence[str]) -> Floats:
        """The mean of each word's n-gram vectors, (words, dimension); zero for a word with none."""
        means = np.zeros((len(words), self.buckets.shape[1]), np.float32)
        for mean, word in zip(means, words, strict=True):
            if rows := self.rows(word):
                mean[:] = self.buckets[rows].mean(axis=0, dtype=np.float32)
        return means


def _hash(ngram: str) -> int:
    """FNV-1a as fastText computes it, which sign-extends each byte."""
    value = 2166136261
    for byte in ngram.encode(errors="replace"):
        value = ((value ^ (byte | 0xFFFFFF00 if byte > 127 else byte)) * 16777619) & 0xFFFFFFFF
    return value
