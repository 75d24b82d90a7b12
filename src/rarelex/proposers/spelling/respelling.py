"""The word itself and its respellings, and what spelling says about any candidate."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice, pairwise
from typing import ClassVar, Self

import numpy as np
from rapidfuzz.distance import LCSseq, Prefix
from rapidfuzz.process import cpdist

from rarelex.core import Candidates, Columns, Floats, Supervision
from rarelex.mapping.space import Space
from rarelex.proposers.proposer import LanguagePair, Opinion, Proposer
from rarelex.proposers.spelling.lookalikes import similarity
from rarelex.proposers.spelling.transducer import Transducer

_UNATTESTED = 5
_DIGIT = re.compile(r"\d")


@dataclass(frozen=True, eq=False)
class Spelling(Proposer):
    key: ClassVar[str] = "spelling"
    origin: ClassVar[str] = "spelling"
    transducer: Transducer
    space: Space

    @classmethod
    def fit(cls, pair: LanguagePair, supervision: Supervision) -> list[Self]:
        return [cls(Transducer.of(supervision), pair.space)]

    def consult(self, queries: Sequence[str]) -> Opinion:
        respellings = self.transducer.respell(queries)
        attested, offers = self.space.target.vocabulary.among(chain.from_iterable(respellings)), []
        for query, spelt in zip(queries, respellings, strict=True):
            best = max(spelt.values(), default=0.0)
            kept = [w for place, w in enumerate(spelt) if place < _UNATTESTED or w in attested]
            offers.append({query: spelt.get(query, best - 10) - best} | {w: spelt[w] - best for w in kept})
        return Opinion(offers, partial(_score, respellings))


def _same_digits(table: Candidates) -> Floats:
    """Numbers are all neighbours in a vector space, but a translation keeps its own. NaN with no digit."""
    same = np.full(len(table), np.nan, np.float32)
    for query, (start, stop) in zip(table.queries, pairwise(table.bounds.tolist()), strict=True):
        if digits := _DIGIT.findall(query):
            same[start:stop] = [_DIGIT.findall(target) == digits for target in table.targets[start:stop]]
    return same


def _score(respellings: Sequence[dict[str, float]], table: Candidates) -> Columns:
    likeliest = [[*islice(spelt, 2), q, q][:2] for q, spelt in zip(table.queries, respellings, strict=True)]
    first, second = ([likeliest[query][place] for query in table.owner.tolist()] for place in range(2))
    typical = [
        max(spelt.values(), default=np.nan) / (len(q) + 1)
        for q, spelt in zip(table.queries, respellings, strict=True)
    ]
    alike = similarity(table.sources, table.targets)
    return {
        "similarity": alike,
        "same": (alike == 1).astype(np.float32),
        "respelt": np.maximum(similarity(first, table.targets), similarity(second, table.targets)),
        "prefix": cpdist(first, table.targets, scorer=Prefix.normalized_similarity, dtype=np.float32),
        "shared": np.log1p(cpdist(first, table.targets, scorer=LCSseq.similarity, dtype=np.float32)),
        "digits": _same_digits(table),
        "typical": np.array(typical, np.float32)[table.owner],
    }
