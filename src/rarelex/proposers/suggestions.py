"""Pairs from elsewhere, such as machine translation. The other evidence confirms or refutes them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

from rarelex.core import Dictionary, Supervision
from rarelex.proposers.proposer import LanguagePair, Opinion, Proposer


@dataclass(frozen=True, eq=False)
class Suggestions(Proposer):
    key: ClassVar[str] = "suggestions"
    origin: ClassVar[str] = "suggestion"
    pairs: Dictionary

    @classmethod
    def fit(cls, pair: LanguagePair, supervision: Supervision) -> list[Self]:
        return [cls(supervision.suggested)] if supervision.suggested else []

    def consult(self, queries: Sequence[str]) -> Opinion:
        return Opinion([dict.fromkeys(self.pairs.answers.get(query, ()), 1.0) for query in queries])
