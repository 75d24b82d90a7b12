"""The best targets by cosine - penalty."""

from dataclasses import dataclass

import numpy as np

from rarelex.core import Floats, Ints
from rarelex.engine import Index, Similarity
from rarelex.retrieval.penalties import fit_penalty

# Up to this many targets, search is exact.
EXACT_SIZE = 50_000
# Candidates beyond the k asked for, so that rounding in the first pass does not decide the k-th.
_SPARE = 6


@dataclass(frozen=True, eq=False)
class Search:
    """`target` has unit rows, and `penalty` one value for each."""

    target: Floats
    penalty: Floats
    index: Index | None = None

    def best(self, queries: Floats, k: int) -> tuple[Ints, Floats]:
        """The rows and scores of each query's k best targets, best first: (queries, k) each, k clamped.

        A matrix product rounds differently with the shape of the batch. So the candidates are scored
        again pair by pair, which makes an answer independent of the other queries.
        """
        similarity = Similarity(queries, self.target)
        found = similarity.top_k(k + _SPARE, self.penalty, index=self.index)[0]
        scores = similarity.at(found) - self.penalty[found]
        order = np.lexsort((found, -scores))[:, :k]
        return np.take_along_axis(found, order, 1), np.take_along_axis(scores, order, 1)


def fit_search(rule: str, source: Floats, target: Floats, *, solver: str = "auto", seed: int = 0) -> Search:
    """The penalty and the search share one index of the targets."""
    index = Index.build(target, seed) if len(target) > EXACT_SIZE else None
    penalty = fit_penalty(rule, source, target, solver=solver, seed=seed, target_index=index)
    return Search(target, penalty.values, index)
