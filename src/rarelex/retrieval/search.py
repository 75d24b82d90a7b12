"""The best targets by cosine - penalty."""

from dataclasses import dataclass

import numpy as np

from rarelex.core import Floats, Ints
from rarelex.engine import Index, Similarity
from rarelex.engine.index import THOROUGH
from rarelex.engine.threads import in_parallel, slices
from rarelex.retrieval.penalties import fit_penalty

# Up to this many targets, search is exact.
EXACT_SIZE = 50_000
# Candidates beyond the k asked for, so that rounding in the first pass does not decide the k-th.
_SPARE = 6


@dataclass(frozen=True, eq=False)
class Search:
    """`target` has unit rows, and `penalty` one value for each. Without an `index`, search is exact."""

    target: Floats
    penalty: Floats
    index: Index | None = None

    def best(self, queries: Floats, k: int) -> tuple[Ints, Floats]:
        """The rows and scores of each query's k best targets, best first: (queries, k) each, k clamped.

        A matrix product rounds differently with the shape of the batch. So the candidates are scored
        again pair by pair, which makes an answer independent of the other queries.
        """
        queries, wanted = np.asarray(queries, np.float32), min(k + _SPARE, len(self.target))
        if self.index is None or len(queries) == 0:
            found = Similarity(queries, self.target).top_k(wanted, self.penalty)[0]
        else:
            found = self.index.top_k(queries, wanted, self.penalty, THOROUGH)[0]
        scores = _cosines(queries, self.target, found) - self.penalty[found]
        order = np.lexsort((found, -scores))[:, :k]
        return np.take_along_axis(found, order, 1), np.take_along_axis(scores, order, 1)


def fit_search(rule: str, source: Floats, target: Floats, *, solver: str = "auto", seed: int = 0) -> Search:
    """The penalty and the search share one index of the targets."""
    index = Index.build(target, seed) if len(target) > EXACT_SIZE else None
    penalty = fit_penalty(rule, source, target, solver=solver, seed=seed, target_index=index)
    return Search(target, penalty.values, index)


def _cosines(queries: Floats, target: Floats, found: Ints) -> Floats:
    """queries[q] . target[found[q, c]], each from its own two vectors alone."""

    def work(part: slice) -> Floats:
        scores: Floats = np.vecdot(target[found[part]], queries[part, None])
        return scores

    parts = slices(len(found), 1 + 4096 // (1 + found.shape[1]))
    return np.concatenate([np.empty((0, found.shape[1]), np.float32), *in_parallel(work, parts)])
