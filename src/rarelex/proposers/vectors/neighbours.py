"""Nearest neighbours in a shared space."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from typing import ClassVar, Self

import numpy as np
from rapidfuzz.distance import Prefix

from rarelex.core import Candidates, Columns, Floats, Supervision
from rarelex.core.chances import softmax
from rarelex.mapping.space import Space
from rarelex.proposers.evidence import cosines, likeness, log_ranks
from rarelex.proposers.proposer import LanguagePair, Opinion, Proposer

DEPTH = 24
_LEADERS = 10


@dataclass(frozen=True, eq=False)
class Neighbours(Proposer):
    """The `depth` best targets by cosine - penalty, and no further evidence: the papers' n-best list."""

    key: ClassVar[str] = "neighbours"
    origin: ClassVar[str] = "vectors"
    space: Space
    depth: int = 100

    @classmethod
    def fit(cls, pair: LanguagePair, supervision: Supervision) -> list[Self]:
        return [cls(space) for space in pair.spaces]

    def consult(self, queries: Sequence[str]) -> Opinion:
        vectors = self.space.source_vectors(queries, compose=False)
        return Opinion(self.space.nearest(vectors, self.depth))


@dataclass(frozen=True, eq=False)
class Vectors(Proposer):
    """The neighbours of a word's own or composed vector, and what the space says about any candidate."""

    key: ClassVar[str] = "vectors"
    origin: ClassVar[str] = "vectors"
    space: Space

    @classmethod
    def fit(cls, pair: LanguagePair, supervision: Supervision) -> list[Self]:
        return [cls(space) for space in pair.useful_spaces]

    def consult(self, queries: Sequence[str]) -> Opinion:
        vectors = self.space.source_vectors(queries)
        offers = self.space.nearest(vectors, DEPTH)
        return Opinion(offers, partial(self._score, vectors, offers))

    def _score(self, vectors: Floats, offers: Sequence[dict[str, float]], table: Candidates) -> Columns:
        space = self.space
        leaders = [softmax(dict(islice(near.items(), _LEADERS)), 0.07) for near in offers]
        source, target = space.source.vocabulary, space.target.vocabulary
        centres, places = np.zeros_like(vectors), target.among(chain.from_iterable(leaders))
        for centre, top in zip(centres, leaders, strict=True):
            centre[:] = (
                np.array(list(top.values()), np.float32) @ space.target.vectors[[places[w] for w in top]]
            )
        cosine, central = cosines(table, space, vectors, centres)
        rows = table.rows_in(target)
        penalty = np.where(rows < 0, np.nan, space.search.penalty[rows])
        source_rank, rank = log_ranks(source.find(table.queries))[table.owner], log_ranks(rows)
        return {
            "cosine": cosine,
            "score": cosine - penalty,
            "penalty": penalty,
            "central": central,
            "stem": likeness(table, leaders, _LEADERS, Prefix.normalized_similarity),
            "letters": likeness(table, leaders, _LEADERS),
            "source_rank": source_rank,
            # Not the rank itself: what it says of frequent seeds does not hold for rare queries.
            "rank_gap": rank - source_rank,
            # A name is as frequent in either language; a word that strayed into the other is rarer there.
            "source_abroad": log_ranks(target.find(table.queries))[table.owner] - source_rank,
            "abroad": log_ranks(table.rows_in(source)) - rank,
        }
