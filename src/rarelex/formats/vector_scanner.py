"""A compiled fast path for large text vector files.

It takes only blocks in which every line is a word and plain decimal numbers, with single spaces between. It
declines any other block, which then goes to the general parser in vector_text.py, errors and all.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from rarelex.data import Floats, Ints
from rarelex.formats.limits import MAX_LINE

Bytes = NDArray[np.uint8]

# A double holds these exactly, so up to 15 digits one division rounds just as float() does (Clinger 1990).
_POWERS = np.array([float(10**power) for power in range(23)])
_FEED, _RETURN, _SPACE, _PLUS, _MINUS, _POINT, _ZERO, _E = b"\n\r +-.0e"
# Numba tests a signed index for being negative on every access.
_ONE = np.uint64(1)


def scan(block: bytes, dimension: int) -> tuple[Floats, Ints] | None:
    """Each line's vector, and where its word starts and stops. The block must end in a line feed."""
    most = len(block) // (2 * dimension + 2) + 1
    vectors, spans = np.empty((most, dimension), np.float32), np.empty((most, 2), np.int64)
    rows = _scan_lines(np.frombuffer(block, np.uint8), vectors, spans)
    return (vectors[:rows], spans[:rows]) if rows else None


@njit(nogil=True, cache=True, error_model="numpy")
def _scan_lines(text: Bytes, vectors: Floats, spans: Ints) -> int:
    """The number of lines, or 0 to decline. No loop passes a line feed, so none leaves the block."""
    at, row = np.uint64(0), 0
    while at < len(text):
        start = at
        while text[at] > _SPACE:
            at += _ONE
        if at == start:
            return 0
        spans[row, 0], spans[row, 1] = start, at
        for column in range(vectors.shape[1]):
            if text[at] != _SPACE:
                return 0
            value, at = _number(text, at + _ONE)
            if value != value:
                return 0
            vectors[row, column] = value
        while text[at] == _SPACE or text[at] == _RETURN:
            at += _ONE
        if text[at] != _FEED or at - start > MAX_LINE:
            return 0
        at, row = at + _ONE, row + 1
    return row


@njit(inline="always", error_model="numpy")
def _number(text: Bytes, at: np.uint64) -> tuple[float, np.uint64]:
    """The number at `at`, or NaN, and where it ends."""
    negative = text[at] == _MINUS
    start = at + np.uint64(negative)
    digits, at = _digits(text, start, 0.0)
    if at == start:
        return np.nan, at
    scale = 0.0
    if text[at] == _POINT:
        start = at + _ONE
        digits, at = _digits(text, start, digits)
        scale = float(at - start)
    if text[at] | 32 == _E:
        sign = text[at + _ONE]
        start = at + _ONE + np.uint64(sign in (_MINUS, _PLUS))
        exponent, at = _digits(text, start, 0.0)
        if at == start:
            return np.nan, at
        scale += exponent if sign == _MINUS else -exponent
    if 0 <= scale < len(_POWERS):
        value = digits / _POWERS[np.uint64(scale)]
    else:
        value = digits * 10.0**-scale if abs(scale) < 200 else np.nan
    return value * (1 - 2 * negative) if digits < 1e100 else np.nan, at


@njit(inline="always")
def _digits(text: Bytes, at: np.uint64, value: float) -> tuple[float, np.uint64]:
    while _ZERO <= text[at] <= _ZERO + 9:
        value = value * 10 + (text[at] - _ZERO)
        at += _ONE
    return value, at
