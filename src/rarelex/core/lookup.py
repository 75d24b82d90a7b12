"""A hash table in arrays, which is built and searched in bulk much faster than a dict."""

import numpy as np

from rarelex.core.arrays import Ints

# Multiplying by an odd number spreads keys over the 64-bit range, and keeps different ones apart.
_SPREAD = np.uint64(0x9E3779B97F4A7C15)


class Lookup:
    """The places of distinct integers. They are kept sorted, and their leading bits say where to start."""

    def __init__(self, keys: Ints) -> None:
        spread, bits = _spread(keys), max(1, len(keys).bit_length())
        order = np.argsort(spread)
        self._shift = 64 - bits
        self._sorted = np.append(spread[order], ~np.uint64(0))
        self._places = np.append(order, -1)
        sizes = np.bincount((spread >> self._shift).view(np.int64) + 1, minlength=1 << bits)
        self._starts = sizes.cumsum(dtype=np.int32)

    def find(self, keys: Ints) -> Ints:
        """Each key's place, or -1."""
        wanted = _spread(keys).ravel()
        at = self._starts[(wanted >> self._shift).view(np.int64)].astype(np.int64)
        behind = np.flatnonzero(self._sorted[at] < wanted)
        while len(behind):
            at[behind] += 1
            behind = behind[self._sorted[at[behind]] < wanted[behind]]
        return np.where(self._sorted[at] == wanted, self._places[at], -1).reshape(keys.shape)


def _spread(keys: Ints) -> Ints:
    return keys.astype(np.int64, copy=False).view(np.uint64) * _SPREAD
