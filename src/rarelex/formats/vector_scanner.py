"""A compiled fast path for the plain lines of a large text vector file."""

import numpy as np

from rarelex.data import Floats, Ints

# A double holds these exactly, so one product or quotient rounds as float() does (Clinger 1990).
_POWERS = np.array([float(10**power) for power in range(23)])
_FEED, _RETURN, _SPACE, _PLUS, _MINUS, _POINT, _ZERO, _E = b"\n\r +-.0e"


def scan(block: bytes, dimension: int) -> tuple[Floats, Ints] | None:
    return None
