"""The words and runs of words of a text that a term could be translated by."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rarelex.core import Corpus, Floats, Ints, Vocabulary
from rarelex.language.agreement import Agreement

# What is counted of each form: all its uses; those as a whole sentence, such as a heading; those with a mark
# or the sentence's edge on both sides, before it, and after it; and those with a capital in mid-sentence.
USES = ("count", "alone", "set_off", "opening", "closing", "capital")
COUNT, ALONE, SET_OFF, OPENING, CLOSING, CAPITAL = range(len(USES))


@dataclass(frozen=True, eq=False)
class Expressions:
    """Expression e has the dictionary forms `lemmas.keys[e]`. Its forms are the rows from `bounds[e]` up to
    `bounds[e + 1]` of `forms` and `uses`, the one for a glossary first.

    It has `lengths[e]` words, and a share `nested[e]` of its uses lie within one longer expression.
    """

    lemmas: Vocabulary
    bounds: Ints
    forms: Vocabulary
    uses: Ints
    lengths: Ints
    nested: Floats
    agreement: Agreement

    @cached_property
    def owners(self) -> Ints:
        """Each form's expression."""
        return np.repeat(np.arange(len(self), dtype=np.int32), np.diff(self.bounds))

    @cached_property
    def pooled(self) -> Ints:
        """`uses`, summed over each expression's forms."""
        return np.add.reduceat(self.uses, self.bounds[:-1])

    @cached_property
    def weight(self) -> Floats:
        """How likely each is to be someone's term: it recurs, is short, and stands by itself."""
        uses = self.pooled
        apart = np.log1p(uses[:, SET_OFF]) + np.log1p(uses[:, ALONE]) + 0.3 * np.log1p(uses[:, CAPITAL])
        edges = 0.3 * np.log1p(np.minimum(uses[:, OPENING], uses[:, CLOSING]))
        recurrence = 0.75 * np.log(uses[:, COUNT]) - 1.2 * self.nested**2 * (self.lengths > 1)
        weight: Floats = recurrence + apart + edges - 0.7 * self.lengths - 0.8 * (self.lengths > 3)
        return weight

    def likeliest(self, count: int) -> Ints:
        """The expressions of the greatest weight, in that order."""
        return np.argsort(-self.weight, kind="stable")[:count]

    def find(self, terms: Sequence[str], text: Corpus) -> tuple[Ints, Ints]:
        """Each folded term's form and expression, or -1. An absent form may be of a known expression."""
        forms = self.forms.find(terms)
        expressions = np.where(forms < 0, -1, self.owners[forms])
        absent = np.flatnonzero(forms < 0)
        expressions[absent] = self.lemmas.find([text.lemma(terms[index]) for index in absent.tolist()])
        return forms, expressions

    def offers(self, scores: dict[int, float], text: Corpus, most: int = 4) -> dict[str, float]:
        """These expressions' likeliest forms with their scores: more of the first ones than the last."""
        offers: dict[str, float] = {}
        for place, (expression, score) in enumerate(scores.items()):
            first, stop = self.bounds[expression : expression + 2].tolist()
            for form in range(first, min(stop, first + max(1, most - place // 2))):
                offers[self.forms.keys[form]] = score
            if place < most and self.lengths[expression] == 1:
                offers.setdefault(self.lemmas.keys[expression], score)
            elif place < most // 2:
                for phrase in self.agreement.headwords(self.forms.keys[first], text, most - 1):
                    offers.setdefault(phrase, score)
        return offers

    def __len__(self) -> int:
        return len(self.lengths)
