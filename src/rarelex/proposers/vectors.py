"""Nearest neighbours in a shared space."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import ClassVar

import numpy as np
from rapidfuzz.distance import Prefix

from rarelex.data import Candidates, Columns, Floats, Opinion
from rarelex.proposers.evidence import cosines, likeness
from rarelex.proposers.space import Space

DEPTH = 30


@dataclass(frozen=True, eq=False)
class Neighbours:
    """The `depth` best targets by cosine - penalty, and no further evidence: the papers' n-best list."""

    origin: ClassVar[str] = "vectors"
    space: Space
    depth: int = 100

    def consult(self, queries: Sequence[str]) -> Opinion:
        vectors = self.space.source_vectors(queries, compose=False)
        return Opinion(self.space.nearest(vectors, self.depth), lambda table: {})


@dataclass(frozen=True, eq=False)
class Vectors:
    """The neighbours of a word's own or composed vector, and what the space says about any candidate."""

    origin: ClassVar[str] = "vectors"
    space: Space

    def consult(self, queries: Sequence[str]) -> Opinion:
        vectors = self.space.source_vectors(queries)
        offers = self.space.nearest(vectors, DEPTH)
        return Opinion(offers, partial(self._score, vectors, offers))

    def _score(self, vectors: Floats, offers: Sequence[dict[str, float]], table: Candidates) -> Columns:
        space = self.space
        leaders = [_softmax(dict(islice(near.items(), 10))) for near in offers]
        centres = np.array(
            [np.array(list(top.values()), np.float32) @ space.target_vectors(list(top)) for top in leaders]
        )
        cosine, central = cosines(table, space, vectors, centres)
        source_rows, rows = (
            space.source.vocabulary.find(table.queries),
            space.target.vocabulary.find(table.targets),
        )
        source_rank = np.where(source_rows < 0, np.nan, np.log(source_rows + 101))[table.owner]
        rank = np.where(rows < 0, np.nan, np.log(rows + 101))
        penalty = np.where(rows < 0, np.nan, space.search.penalty[rows])
        return {
            "cosine": cosine,
            "score": cosine - penalty,
            "penalty": penalty,
            "central": central,
            "stem": likeness(table, leaders, 10, Prefix.normalized_similarity),
            "letters": likeness(table, leaders, 10),
            "source_rank": source_rank,
            "rank": rank,
            "rank_gap": rank - source_rank,
        }


def _softmax(scores: dict[str, float]) -> dict[str, float]:
    odds = {word: math.exp(score / 0.07) for word, score in scores.items()}
    total = sum(odds.values())
    return {word: value / total for word, value in odds.items()}
