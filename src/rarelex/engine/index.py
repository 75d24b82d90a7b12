"""An inverted file over int8 codes: the fast path for large vocabularies."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from rarelex.data import Floats, Ints, progress, unit
from rarelex.engine import keys
from rarelex.engine.codes import Codes
from rarelex.engine.lists import FEW, Lists
from rarelex.engine.threads import in_parallel, reported, shared_out

# Shorter lists would give better recall for each column scanned, but smaller products.
LIST_SIZE = 160
# How many lists a row probes: for penalties and mining, and for the answers that users see.
PROBES, THOROUGH = 32, 128
# The number of columns that stand for those of the lists not probed.
SAMPLE = 1024


@dataclass(frozen=True, eq=False)
class Index:
    """Unit columns, grouped by their nearest centre. `values` and `scales` are the codes of columns[order].

    List g has the places from bounds[g] up to bounds[g + 1]. A row probes the lists whose centre, less
    the list's mean penalty, scores best.
    """

    centres: Floats
    bounds: Ints
    order: Ints
    values: Ints
    scales: Floats

    @classmethod
    def build(cls, columns: Floats, seed: int = 0) -> "Index":
        with progress("Indexing"):
            codes = Codes.of(columns)
            count = max(1, min(len(columns) // LIST_SIZE, 4 * math.isqrt(len(columns))))
            centres = _cluster(columns, codes, count, np.random.default_rng(seed))
            used, sizes = np.unique(nearest := _nearest(codes, centres), return_counts=True)
            order = np.argsort(nearest, kind="stable")
            return cls(centres[used], np.r_[0, sizes.cumsum()], order.astype(np.int32), *codes.take(order))

    def top_k(self, rows: Floats, k: int, penalty: Floats, probes: int = PROBES) -> tuple[Ints, Floats]:
        """As `Similarity.top_k`, among the probed lists, and with the scores of the codes."""
        enough = int(np.searchsorted(np.sort(np.diff(self.bounds)).cumsum(), k)) + 1
        lists = Lists(Codes(self.values, self.scales), penalty[self.order], self.bounds)
        route = self._router(lists.penalty, max(probes, enough))
        places, scores = keys.unpack(_by_parts(rows, lambda some: lists.top_k(some, k, route(some))))
        return self.order[places].astype(np.int64), scores

    def logsumexp(self, rows: Floats, epsilon: float, penalty: Floats, probes: int = PROBES) -> Floats:
        """As `Similarity.logsumexp`, for unit rows and an epsilon of at least 1 / 40.

        The probed lists are summed in full. Much of the mass lies outside them, and is estimated from
        every `step`-th column, counted `step` times: the probed lists' weights take their share out again.
        """
        scale, step = math.log2(math.e) / epsilon, max(1, len(self.order) // SAMPLE)
        route = self._router(penalty[self.order], probes)
        least = float(penalty.min())
        codes, costs = Codes(self.values, self.scales * scale), (penalty[self.order] - least) * scale
        sampled = slice(step // 2, None, step)
        lists, sample = Lists(codes, costs, self.bounds), Lists.whole(codes.take(sampled), costs[sampled])
        weights, counts = np.ones_like(costs), np.full_like(sample.penalty, step)
        weights[sampled] -= step

        def total(some: Codes) -> Floats:
            return lists.sum_of_powers(some, weights, route(some)) + sample.sum_of_powers(some, counts)

        sums: Floats = (np.log2(_by_parts(rows, total)) / scale - least).astype(np.float32)
        return sums

    def _router(self, penalty: Floats, probes: int) -> Callable[[Codes], Ints]:
        means = np.add.reduceat(penalty, self.bounds[:-1]) / np.diff(self.bounds).astype(np.float32)
        centres = Lists.whole(Codes.of(self.centres), means)
        return lambda rows: keys.unpack(centres.top_k(rows, min(probes, len(means))))[0]


def _by_parts(rows: Floats, work: Callable[[Codes], Any]) -> Any:
    # The more rows meet a list together, the fuller its products.
    parts = shared_out(len(rows), 1 << 15, 8 * FEW)
    results = in_parallel(lambda part: (part.stop - part.start, work(Codes.of(rows[part]))), parts)
    return np.concatenate(list(reported(results, len(rows), is_long=len(rows) > 1 << 16)))


def _cluster(columns: Floats, codes: Codes, count: int, random: np.random.Generator) -> Floats:
    """Spherical k-means, on a fresh sample each round."""
    from scipy.sparse import csr_array

    centres = columns[random.choice(len(columns), count, replace=False)]
    for members in (8, 8, 16, 16, 32, 64):
        sample = np.sort(random.permutation(len(columns))[: members * count])
        nearest = _nearest(codes.take(sample), centres)
        membership = csr_array((np.ones(len(sample), np.float32), (nearest, sample)), (count, len(columns)))
        centres = unit(membership @ columns + centres)
    return centres


def _nearest(codes: Codes, centres: Floats) -> Ints:
    lists = Lists.whole(Codes.of(centres), np.zeros(len(centres), np.float32))
    best = in_parallel(lambda part: lists.top_k(codes.take(part), 1), shared_out(len(codes.scales), 1 << 14))
    return keys.unpack(np.concatenate(list(best))[:, 0])[0]
