"""A score and its column in one int64, so that choosing the best is an integer comparison.

Of equal scores the earlier column wins. The k best therefore never depend on the order of the tiles.
"""

import numpy as np

from rarelex.core import Floats, Ints

LOW_HALF = 0xFFFFFFFF


def pack(scores: Floats, columns: Ints) -> Ints:
    bits = _ordered(scores.astype(np.float32, copy=False).view(np.int32))
    return (bits.astype(np.int64) << 32) | (LOW_HALF - columns.astype(np.int64, copy=False))


def unpack(keys: Ints) -> tuple[Ints, Floats]:
    """The columns and their scores."""
    return LOW_HALF - (keys & LOW_HALF), _ordered((keys >> 32).astype(np.int32)).view(np.float32)


def largest(keys: Ints, k: int) -> Ints:
    """The k largest along the last axis, largest first."""
    return np.sort(keys)[..., ::-1][..., :k]


def vacant(rows: int, k: int) -> Ints:
    """(rows, k) keys that any real one beats."""
    return np.full((rows, k), pack(np.array([-np.inf]), np.array([LOW_HALF]))[0])


def _ordered(bits: Ints) -> Ints:
    """A float's bits as an integer of the same order, and back: negative floats count the other way."""
    return bits ^ ((bits >> 31) & 0x7FFFFFFF)
