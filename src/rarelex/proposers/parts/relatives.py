"""The right form of the right stem: translate a word's relatives, and change the affixes to match."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, Self

import numpy as np

from rarelex.core import Candidates, Columns, Supervision
from rarelex.core.chances import Chances, best_words
from rarelex.proposers.evidence import cosines, likeness, looked_up
from rarelex.proposers.parts.affixes import Affixes, Base
from rarelex.proposers.parts.lexicon import Lexicon
from rarelex.proposers.proposer import LanguagePair, Opinion, Proposer

BASES = 2
OFFERS = 10
UNATTESTED = 0.15


@dataclass(frozen=True, eq=False)
class Relatives(Proposer):
    key: ClassVar[str] = "relatives"
    origin: ClassVar[str] = "vectors"
    lexicon: Lexicon
    affixes: Affixes

    @classmethod
    def fit(cls, pair: LanguagePair, supervision: Supervision) -> list[Self]:
        return [cls(Lexicon.of(pair, supervision), Affixes.fit(supervision.examples))]

    def consult(self, queries: Sequence[str]) -> Opinion:
        bases = self.affixes.bases(queries, self.lexicon.space.source.vocabulary, BASES)
        translations = self.lexicon.translate(base.word for found in bases for base in found)
        forms = [self._forms(found, translations) for found in bases]
        offers = best_words(forms, self.lexicon.space.target.vocabulary, OFFERS, UNATTESTED)
        return Opinion(offers, partial(self._score, bases, translations, forms))

    def _forms(self, bases: list[Base], translations: dict[str, Chances]) -> Chances:
        forms: Chances = {}
        for base, change, weight in bases:
            for known, chance in translations[base].items():
                if chance > 0.02:
                    for form, fit in self.affixes.forms(change, known).items():
                        forms[form] = forms.get(form, 0) + weight * chance * fit
        return forms

    def _score(
        self,
        bases: Sequence[list[Base]],
        translations: dict[str, Chances],
        forms: Sequence[Chances],
        table: Candidates,
    ) -> Columns:
        space = self.lexicon.space
        centres = np.zeros((len(bases), space.source.vectors.shape[1]), np.float32)
        rows = space.source.vocabulary.among(base.word for found in bases for base in found)
        for centre, found in zip(centres, bases, strict=True):
            for base, _, weight in found:
                centre += weight * space.source.vectors[rows[base]]
        theirs = [translations[found[0].word] if found else {} for found in bases]
        return {
            "chance": np.log(looked_up(table, forms) + 1e-4),
            "weight": np.array([found[0].weight if found else 0 for found in bases], np.float32)[table.owner],
            "cosine": cosines(table, space, centres)[0],
            "stem": likeness(table, theirs, 4),
            "unchanged": np.sqrt(looked_up(table, theirs)),
        }
