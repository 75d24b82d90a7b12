"""Nearest neighbours in a shared space."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from rarelex.data import Opinion
from rarelex.proposers.space import Space


@dataclass(frozen=True, eq=False)
class Neighbours:
    """The `depth` best targets by cosine - penalty, and no further evidence: the papers' n-best list."""

    origin: ClassVar[str] = "vectors"
    space: Space
    depth: int = 100

    def consult(self, queries: Sequence[str]) -> Opinion:
        vectors = self.space.source_vectors(queries, compose=False)
        return Opinion(self.space.nearest(vectors, self.depth), lambda candidates: {})
