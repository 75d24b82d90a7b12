"""Whether a candidate is a word in general use, and in the same kind of form as the query."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np

from rarelex.core import Candidates, Columns, Supervision
from rarelex.language.word_lists import WordList, word_list
from rarelex.proposers.proposer import LanguagePair, Opinion, Proposer


@dataclass(frozen=True, eq=False)
class RealWords(Proposer):
    """Evidence only. A file of vectors is full of typos and fragments; where there are texts, they tell."""

    key: ClassVar[str] = "words"
    origin: ClassVar[str] = "spelling"
    source: WordList
    target: WordList

    @classmethod
    def fit(cls, pair: LanguagePair, supervision: Supervision) -> list[Self]:
        source, target = (None, None) if pair.texts else map(word_list, pair.languages)
        return [cls(source, target)] if source and target else []

    def consult(self, queries: Sequence[str]) -> Opinion:
        return Opinion([{}] * len(queries), self._score)

    def _score(self, table: Candidates) -> Columns:
        source_zipf, source_base = (column[table.owner] for column in self.source.describe(table.queries))
        zipf, base = self.target.describe(table.targets)
        # A copy of the query is common in the target language only if it is a name or a loan.
        at_home = self.source.describe(table.targets)[0]
        return {
            "zipf": zipf,
            "base": base,
            "listed": ((zipf > 0) | ~np.isnan(base)).astype(np.float32),
            "source_zipf": source_zipf,
            "source_base": source_base,
            "zipf_gap": np.abs(zipf - source_zipf),
            "base_gap": np.abs(base - source_base),
            "foreign": at_home - zipf,
        }
