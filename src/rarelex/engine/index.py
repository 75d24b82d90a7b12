"""An inverted file over one-byte codes: the fast path for large vocabularies."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rarelex.core import Floats, Ints, progress, unit
from rarelex.engine import keys
from rarelex.engine.clustering import cluster
from rarelex.engine.codes import Codes
from rarelex.engine.lists import Lists, by_parts

# Shorter lists would give better recall for each column scanned, but smaller products.
LIST_SIZE = 160
# How many lists a row probes: for mining pairs, and for the answers that users see.
ROUGH, THOROUGH = 24, 128
_COSTLY = 1 << 28


def repays_an_index(rows: Floats, columns: Floats) -> bool:
    """Whether one exact pass on a CPU takes longer than building an index: from 16,000 words a side."""
    return len(rows) * len(columns) > _COSTLY


@dataclass(frozen=True, eq=False)
class Index:
    """Unit columns in lists of similar ones. `values` and `scales` are the codes of columns[order].

    List g has the places from bounds[g] up to bounds[g + 1], and the mean means[g]. A row probes the lists
    with the best cosine to their mean, less their mean penalty.
    """

    means: Floats
    bounds: Ints
    order: Ints
    values: Ints
    scales: Floats

    @classmethod
    def build(cls, columns: Floats, seed: int = 0) -> "Index":
        with progress("Indexing"):
            codes = Codes.of(columns)
            count = max(1, min(len(columns) // LIST_SIZE, 4 * math.isqrt(len(columns))))
            labels, means = cluster(columns, codes, count, np.random.default_rng(seed))
            order = np.argsort(labels, kind="stable").astype(np.int32)
            return cls(means, np.r_[0, np.bincount(labels).cumsum()], order, *codes.take(order))

    def top_k(self, rows: Floats, k: int, penalty: Floats, probes: int = ROUGH) -> tuple[Ints, Floats]:
        """As `Similarity.top_k`, among the probed lists, and with the scores of the codes."""
        lists = Lists(self._codes, penalty[self.order], self.bounds)
        centres = self._centres(lists.penalty)
        enough = int(np.searchsorted(np.sort(np.diff(self.bounds)).cumsum(), k)) + 1
        probes = min(max(probes, enough), len(self.means))

        def best(part: slice) -> Ints:
            some = Codes.of(rows[part])
            return lists.top_k(some, k, keys.unpack(centres.top_k(some, probes))[0])

        places, scores = keys.unpack(by_parts(len(rows), best))
        return self.order[places].astype(np.int64), scores

    def logsumexp(self, rows: Floats, epsilon: float, penalty: Floats, probes: int) -> Floats:
        """As `Similarity.logsumexp`, for unit rows and an epsilon of at least 1 / 30.

        The probed lists are summed in full. The others hold much of the mass, so they are guessed, as if
        each of their columns lay at the list's mean. That is always too little, by a factor that is
        measured for each row on the farther half of its probed lists.
        """
        scale, least = math.log2(math.e) / epsilon, float(penalty.min())
        costs = penalty[self.order] - least
        lists = Lists(Codes(self._codes.values, self._codes.scales * scale), costs * scale, self.bounds)
        centres, stretch = self._centres(costs), np.linalg.norm(self.means, axis=1) * scale
        weights = np.add.reduceat(np.exp2(-lists.penalty), self.bounds[:-1])
        means = Lists.whole(Codes(centres.codes.values, centres.codes.scales * stretch), -np.log2(weights))
        probes = min(probes, len(self.means))

        def total(part: slice) -> Floats:
            some = Codes.of(rows[part])
            probed, scores = keys.unpack(centres.top_k(some, probes))
            near, far = (lists.sum_of_powers(some, half) for half in np.hsplit(probed, [probes // 2]))
            guesses = np.exp2((scores + centres.penalty[probed]) * stretch[probed]) * weights[probed]
            rest = np.maximum(means.sum_of_powers(some) - guesses.sum(axis=1), 0)
            sums: Floats = near + far * (1 + rest / guesses[:, probes // 2 :].sum(axis=1))
            return sums

        result: Floats = (np.log2(by_parts(len(rows), total)) / scale - least).astype(np.float32)
        return result

    @cached_property
    def _codes(self) -> Codes:
        return Codes(self.values, self.scales).narrowed()

    @cached_property
    def _directions(self) -> Codes:
        return Codes.of(unit(self.means))

    def _centres(self, penalty: Floats) -> Lists:
        sizes = np.diff(self.bounds).astype(np.float32)
        return Lists.whole(self._directions, np.add.reduceat(penalty, self.bounds[:-1]) / sizes)
