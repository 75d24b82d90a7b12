"""Codes in consecutive lists, and reductions over the lists that each row probes."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from rarelex.core import Floats, Ints
from rarelex.engine import keys
from rarelex.engine.codes import Codes
from rarelex.engine.threads import in_parallel, reported, shared_out

# Up to this many rows, NumPy is done before Numba would have loaded.
FEW = 48
# A row's best lists are scanned first: they raise its floor, so that the others seldom reach it.
_FIRST = 4


class Lists(NamedTuple):
    """List g has the places from bounds[g] up to bounds[g + 1]. A score is a product minus a penalty.

    `probes` is (rows, lists that each row probes), best first.
    """

    codes: Codes
    penalty: Floats
    bounds: Ints

    @classmethod
    def whole(cls, codes: Codes, penalty: Floats) -> "Lists":
        return cls(codes, penalty, np.array([0, len(penalty)]))

    def top_k(self, rows: Codes, k: int, probes: Ints | None = None) -> Ints:
        """The keys of each row's k best places, best first. Both ways here give the same bits."""
        probes = np.zeros((len(rows.scales), 1), np.int64) if probes is None else probes
        if len(probes) <= FEW:
            return np.stack([self._top_k_of(rows.take(slice(r, r + 1)), k, p) for r, p in enumerate(probes)])
        from rarelex.engine.scan import keep_best

        best = keys.vacant(len(probes), k)
        for some in np.hsplit(probes, [_FIRST]) if probes.shape[1] > 4 * _FIRST else [probes]:
            keep_best(*self._arguments(rows, some), best)
        return best[:, ::-1]

    def sum_of_powers(self, rows: Codes, probes: Ints | None = None) -> Floats:
        """Each row's sum of 2 ** score."""
        from rarelex.engine.scan import add_powers

        sums = np.zeros(len(rows.scales))
        probes = np.zeros((len(sums), 1), np.int64) if probes is None else probes
        add_powers(*self._arguments(rows, probes), sums)
        return sums

    def _top_k_of(self, row: Codes, k: int, probes: Ints) -> Ints:
        spans = [slice(self.bounds[probe], self.bounds[probe + 1]) for probe in probes]
        places, vector = np.r_[tuple(spans)], row.integers(slice(1))[0]
        products = np.concatenate([self.codes.integers(span) @ vector for span in spans])
        scores = products * self.codes.scales[places] * row.scales - self.penalty[places]
        return keys.largest(keys.pack(scores, places), k)

    def _arguments(self, rows: Codes, probes: Ints) -> tuple[Codes, Codes, Floats, Ints, Ints, Ints]:
        # NumPy sorts 16-bit integers by radix.
        visitors = np.argsort(probes.astype(np.uint16), axis=None, kind="stable") // max(1, probes.shape[1])
        visits = np.r_[0, np.bincount(probes.ravel(), minlength=len(self.bounds) - 1).cumsum()]
        left, right = (Codes(*map(read_only, side)) for side in (rows, self.codes))
        return left, right, read_only(self.penalty), read_only(self.bounds), visitors, visits


def by_parts(size: int, work: Callable[[slice], Any]) -> Any:
    """Scans of `size` rows on all cores, joined."""
    # The more rows meet a list together, the fuller its products.
    parts = shared_out(size, 1 << 15, 8 * FEW)
    results = in_parallel(lambda part: (part.stop - part.start, work(part)), parts)
    return np.concatenate(list(reported(results, size, is_long=size > 1 << 17)))


def read_only(array: Any) -> Any:
    """Numba compiles anew for each kind of array, so all are given to it as a memory-mapped model's are."""
    view = np.ascontiguousarray(array).view()
    view.flags.writeable = False
    return view
