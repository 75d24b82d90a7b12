"""From scores to the probability of being right."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rarelex.core import Candidates, Floats
from rarelex.ranking.network import sigmoid, softmax
from rarelex.ranking.ranker import Flags

_PLACES = 5
_STEPS = 40
_OF_THE_ROW = 3


@dataclass(frozen=True, eq=False)
class Calibration:
    """A logistic regression on a row's score, its share of the query's softmax, and a parabola in each of
    the `columns`, which describe the query. The first two have no negative slope, so confidence follows
    the order.
    """

    weights: Floats
    columns: Sequence[str] = ()

    @classmethod
    def fit(
        cls, table: Candidates, scores: Floats, right: Flags, queries: Flags, columns: Sequence[str] = ()
    ) -> "Calibration":
        """On the best rows of the chosen queries. The first, which users act on, counts for half."""
        order = table.ordered(scores)
        place = np.arange(len(table)) - table.bounds[table.owner]
        chosen = (place < _PLACES) & queries[table.owner]
        signals, labels = _signals(table, scores, columns)[order[chosen]].astype(float), right[order[chosen]]
        counts = np.where(place[chosen] == 0, 1, 1 / (_PLACES - 1))
        used = np.ones(signals.shape[1], bool)
        while True:
            weights = np.zeros(len(used))
            weights[used] = _regression(signals[:, used], labels, counts)
            if weights[:_OF_THE_ROW].min() >= 0:
                return cls(weights, list(columns))
            used[weights[:_OF_THE_ROW].argmin()] = False

    def __call__(self, table: Candidates, scores: Floats) -> Floats:
        return sigmoid(_signals(table, scores, self.columns) @ self.weights)


def _regression(signals: Floats, labels: Flags, counts: Floats) -> Floats:
    """Newton's method on the logistic loss, with half the squared weights added."""
    weights = np.zeros(signals.shape[1])
    for _ in range(_STEPS):
        chances = sigmoid(signals @ weights)
        curvature = (signals.T * counts * chances * (1 - chances)) @ signals + np.eye(len(weights))
        step = np.linalg.solve(curvature, (counts * (chances - labels)) @ signals + weights)
        weights -= step / max(1, np.abs(step).max())
    return weights


def _signals(table: Candidates, scores: Floats, columns: Sequence[str]) -> Floats:
    share = softmax(scores, np.diff(table.bounds))
    values = [table.column(name) for name in columns]
    described = [np.nan_to_num(signal) for v in values for signal in (v, v**2, np.isnan(v))]
    return np.stack([scores, np.log(share + 1e-6), share, np.ones_like(scores), *described], axis=1)
