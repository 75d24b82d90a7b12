"""Words as arrays, for the code that looks at many at once."""

from collections.abc import Sequence

import numpy as np

from rarelex.core.arrays import Ints


def code_points(words: Sequence[str]) -> tuple[Ints, Ints]:
    """The words' characters end to end, and each word's length."""
    text = "".join(words).encode("utf-32-le", "surrogatepass")
    lengths = np.fromiter(map(len, words), np.int64, len(words))
    return np.frombuffer(text, np.uint32).astype(np.int64), lengths


def affix_codes(words: Sequence[str], longest: int) -> tuple[Ints, Ints]:
    """Hashes of each word's first and of its last 0, 1, ... `longest` letters: each (longest + 1, words)."""
    letters, lengths = code_points(words)
    ends = np.cumsum(lengths)
    codes = np.zeros((2, longest + 1, len(words)), np.int64)
    for length in range(1, longest + 1):
        added = letters.take([ends - lengths + length - 1, ends - length], mode="clip")
        codes[:, length] = mixed(codes[:, length - 1], np.where(lengths >= length, added, 0))
    return codes[0], codes[1]


def mixed(first: Ints, second: Ints | int) -> Ints:
    """A hash of two hashes. Stored models depend on it."""
    product: Ints = (first * 1_000_003 + second + 1) * 0x1E3779B97F4A7C15
    product ^= product >> 29
    return product
