"""Words that are spelt alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist, cpdist

from rarelex.core import Candidates, Columns, Floats, Supervision
from rarelex.core.vocabulary import is_word
from rarelex.mapping.space import Space
from rarelex.proposers.proposer import LanguagePair, Opinion, Proposer

_BATCH = 64


def similarity(words: Sequence[str], others: Sequence[str]) -> Floats:
    """Pair by pair, 1 - insertions and deletions / total length, as in the authors' code."""
    return cpdist(words, others, scorer=Indel.normalized_similarity, dtype=np.float32, workers=-1)


@dataclass(frozen=True, eq=False)
class Lookalikes(Proposer):
    """The closest spellings (Braune et al. 2018, section 4.3)."""

    key: ClassVar[str] = "lookalikes"
    origin: ClassVar[str] = "spelling"
    space: Space
    depth: int = 100

    @classmethod
    def fit(cls, pair: LanguagePair, supervision: Supervision) -> list[Self]:
        return [cls(pair.spaces[0])]

    def consult(self, queries: Sequence[str]) -> Opinion:
        keys = [key for key in self.space.target.vocabulary.keys if is_word(key)]
        depth = min(self.depth, len(keys))
        offers = []
        for start in range(0, len(queries), _BATCH):
            batch = queries[start : start + _BATCH]
            for row in cdist(batch, keys, scorer=Indel.normalized_similarity, dtype=np.float32, workers=-1):
                close = np.flatnonzero((row >= np.partition(row, -depth)[-depth]) & (row > 0))
                best = close[np.argsort(-row[close], kind="stable")[:depth]]
                offers.append({keys[column]: float(row[column]) for column in best})
        return Opinion(offers, _score)


def _score(candidates: Candidates) -> Columns:
    return {"similarity": similarity(candidates.sources, candidates.targets)}
