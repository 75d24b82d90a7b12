"""The fast path for text vectors: all the numbers of a block at once, eight digits to a machine word.

It takes only blocks in which every line is a word and its numbers, with single spaces between. Any other
block goes to the line-by-line parser in text.py, which defines the format and words its errors.
"""

import re

import numpy as np
from numpy.typing import NDArray

from rarelex.core import Floats, Ints
from rarelex.formats.limits import MAX_LINE

Flags = NDArray[np.bool_]
Scanned = tuple[list[bytes], Floats]

_FEED, _SPACE, _MINUS, _POINT, _ZERO = b"\n -.0"
_WHOLE_DIGITS, _FRACTION_DIGITS = 6, 22
# A double holds these exactly, so up to 15 digits one division rounds just as float() does (Clinger 1990).
_POWERS = np.array([float(10**power) for power in range(_FRACTION_DIGITS + 1)])
_EACH_BYTE = 0x0101010101010101


def scan(block: bytes, dimension: int) -> Scanned | None:
    """The words and vectors of a block that ends in a line feed, or None."""
    text = np.frombuffer(block, np.uint8)
    gaps: Ints = np.flatnonzero(text <= _SPACE)
    kinds = text.take(gaps).tobytes()
    first = kinds[: kinds.index(_FEED) + 1]
    if not re.fullmatch(rb"[ \t]{%d}[ \r]*\n" % dimension, first) or kinds != first * (
        len(kinds) // len(first)
    ):
        return None
    gaps = gaps.reshape(-1, len(first))
    starts, feeds = np.append(0, gaps[:-1, -1] + 1), gaps[:, -1]
    has_extra_field = feeds - gaps[:, dimension] >= len(first) - dimension
    if (has_extra_field | (starts == gaps[:, 0]) | (feeds - starts > MAX_LINE)).any():
        return None
    try:
        numbers = _numbers(block, (gaps[:, :dimension] + 1).ravel(), gaps[:, 1 : dimension + 1].ravel())
    except ValueError:
        return None
    words = [block[start:stop] for start, stop in zip(starts.tolist(), gaps[:, 0].tolist(), strict=True)]
    return words, numbers.reshape(-1, dimension)


def _numbers(block: bytes, starts: Ints, stops: Ints) -> Floats:
    """The few that are not like -12.345, such as 1e-05 or nan, are left to float()."""
    padded = block + bytes(32)
    text = np.frombuffer(padded, np.uint8)
    eights = np.ndarray(len(text) - 7, "<u8", padded, strides=(1,))
    negative = text.take(starts) == _MINUS
    values, points, odd = _whole_parts(text, starts + negative, stops)
    points += 1
    places = np.maximum(stops - points, 0)
    odd |= places > _FRACTION_DIGITS
    odd |= _append_digits(values, eights, points, places)
    for done in range(8, _FRACTION_DIGITS, 8):
        long = np.flatnonzero(places > done)
        longer = values[long]
        odd[long] |= _append_digits(longer, eights, points[long] + done, places[long] - done)
        values[long] = longer
    values /= _POWERS.take(places, mode="clip")
    numbers: Floats = values.astype(np.float32)
    numbers *= 1 - 2 * negative.view(np.int8)
    rest = np.flatnonzero(odd)
    fields = zip(starts[rest].tolist(), stops[rest].tolist(), strict=True)
    with np.errstate(over="ignore"):
        numbers[rest] = [float(block[start:stop]) for start, stop in fields]
    return numbers


def _whole_parts(text: Ints, at: Ints, stops: Ints) -> tuple[Floats, Ints, Flags]:
    """The value before each decimal point, the point's place, and whether the field is of some other form."""
    digits = text.take(at) - _ZERO
    values, odd = digits.astype(np.float64), digits > 9
    at += 1
    unfinished = growing = np.flatnonzero(text.take(at) != _POINT)
    for _ in range(_WHOLE_DIGITS - 1):
        growing = growing[text[at[growing]] - _ZERO <= 9]
        values[growing] = values[growing] * 10 + (text[at[growing]] - _ZERO)
        at[growing] += 1
    odd[unfinished] |= (text[at[unfinished]] != _POINT) & (at[unfinished] != stops[unfinished])
    return values, at, odd


def _append_digits(values: Floats, eights: NDArray[np.uint64], at: Ints, counts: Ints) -> Flags:
    """Append up to eight digits to each value, in place. True where one of them is not a digit."""
    counts = np.minimum(counts, 8)
    word = eights[at]
    word ^= _ZERO * _EACH_BYTE
    word <<= (64 - 8 * counts).view(np.uint64)  # Drops what follows the digits, and pads with leading zeros.
    odd: Flags = ((word + (127 - 9) * _EACH_BYTE) | word) & (128 * _EACH_BYTE) != 0
    # Each product joins neighbours: digits into pairs, pairs into fours, and those into one number.
    for bits, mask in ((8, 0x00FF00FF00FF00FF), (16, 0x0000FFFF0000FFFF), (32, 0xFFFFFFFF)):
        word *= 1 + (10 ** (bits // 8) << bits)
        word >>= bits
        word &= mask
    values *= _POWERS.take(counts)
    values += word.view(np.int64)
    return odd
