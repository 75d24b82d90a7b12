"""A second opinion from an encoder, which knows what the candidates mean."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from rarelex.core import Floats, unit
from rarelex.terms.listing import Term

ENCODED = 2000
_NEIGHBOURS = 15
_WEIGHT = 0.4


def by_meaning(terms: Sequence[Term], vectors: Floats) -> list[Term]:
    """A term rises if it lies near the centre of the best terms, and if its own neighbours are good terms.

    There are `vectors` for the first terms. The others stay behind them.
    """
    terms, rest = terms[: len(vectors)], terms[len(vectors) :]
    if len(terms) <= _NEIGHBOURS:
        return [*terms, *rest]
    scores, vectors = np.array([term.score for term in terms]), unit(vectors - vectors.mean(axis=0))
    cosines = vectors @ vectors.T
    np.fill_diagonal(cosines, 0)
    nearest = np.argpartition(-cosines, _NEIGHBOURS, axis=1)[:, :_NEIGHBOURS]
    signs = np.stack([cosines @ scores, np.log(scores)[nearest].mean(axis=1)])
    standard = (signs - signs.mean(axis=1, keepdims=True)) / (signs.std(axis=1, keepdims=True) + 1e-9)
    scores *= np.exp(_WEIGHT * standard.sum(axis=0))
    order = np.argsort(-scores, kind="stable").tolist()
    best = [replace(terms[row], score=float(scores[row] / scores.max())) for row in order]
    return best + [replace(term, score=term.score * best[-1].score / terms[-1].score) for term in rest]
