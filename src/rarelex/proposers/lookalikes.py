"""Words that are spelt alike."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist, cpdist

from rarelex.data import Candidates, Columns, Dictionary, Floats, Opinion, Vocabulary, progress
from rarelex.engine import Similarity
from rarelex.proposers.space import Space, is_word

_BATCH = 64
_ALIKE = 0.75
_MOST_COGNATES = 20_000


def similarity(words: Sequence[str], others: Sequence[str]) -> Floats:
    """Pair by pair, 1 - insertions and deletions / total length, as in the authors' code."""
    return cpdist(words, others, scorer=Indel.normalized_similarity, dtype=np.float32, workers=-1)


def cognates(space: Space) -> Dictionary:
    """Targets that look like their nearest source word: near-certain pairs, from deep in the tail too."""
    with progress("Looking for cognates"):
        rows, cosines = Similarity(space.target.vectors, space.source.vectors).top_k(1, exact=False)
    sources, targets = space.source.vocabulary.keys, space.target.vocabulary.keys
    nearest = [sources[row] for row in rows[:, 0].tolist()]
    alike = np.flatnonzero(similarity(nearest, targets) >= _ALIKE)
    best: dict[str, str] = {}
    for row in alike[np.argsort(-cosines[alike, 0], kind="stable")].tolist():
        best.setdefault(nearest[row], targets[row])
    return Dictionary.of([pair for pair in best.items() if pair[0] != pair[1]][:_MOST_COGNATES])


@dataclass(frozen=True, eq=False)
class Lookalikes:
    """The closest spellings (Braune et al. 2018, section 4.3)."""

    origin: ClassVar[str] = "spelling"
    target: Vocabulary
    depth: int = 100

    def consult(self, queries: Sequence[str]) -> Opinion:
        keys = [key for key in self.target.keys if is_word(key)]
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
