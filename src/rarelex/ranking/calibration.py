"""From scores to the probability of being right."""

from dataclasses import dataclass

import numpy as np

from rarelex.core import Candidates, Floats
from rarelex.ranking.network import sigmoid, softmax
from rarelex.ranking.ranker import Flags

_PLACES = 5


@dataclass(frozen=True, eq=False)
class Calibration:
    """A logistic regression on a row's score and its share of the query's softmax.

    No slope is negative, so confidence never contradicts the order.
    """

    weights: Floats

    @classmethod
    def fit(cls, table: Candidates, scores: Floats, right: Flags, queries: Flags) -> "Calibration":
        """On the best rows of the chosen queries. The first, which users act on, counts for half."""
        from scipy.optimize import minimize

        order = np.lexsort((-scores, table.owner))
        place = np.arange(len(table)) - table.bounds[table.owner]
        chosen = (place < _PLACES) & queries[table.owner]
        signals, labels = _signals(table, scores)[order[chosen]].astype(float), right[order[chosen]]
        counts = np.where(place[chosen] == 0, 1, 1 / (_PLACES - 1))

        def loss(weights: Floats) -> tuple[float, Floats]:
            logits = signals @ weights
            value = counts @ (np.logaddexp(0, logits) - labels * logits) + weights @ weights / 2
            return value, (counts * (sigmoid(logits) - labels)) @ signals + weights

        bounds = [(0, None)] * (signals.shape[1] - 1) + [(None, None)]
        return cls(minimize(loss, np.zeros(signals.shape[1]), jac=True, bounds=bounds).x)

    def __call__(self, table: Candidates, scores: Floats) -> Floats:
        return sigmoid(_signals(table, scores) @ self.weights)


def _signals(table: Candidates, scores: Floats) -> Floats:
    share = softmax(scores, np.diff(table.bounds))
    return np.stack([scores, np.log(share + 1e-6), share, np.ones_like(scores)], axis=1)
