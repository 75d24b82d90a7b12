"""Which endings go together in a phrase that stands by itself, as a heading or a glossary's entry does."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np

from rarelex.core import Corpus, Floats, Vocabulary

_ENDING, _FORMS, _LONGEST = 2, 5, 3
# How many examples a word needs to outweigh its ending.
_TRUST = 2


@dataclass(frozen=True, eq=False)
class Agreement:
    """Counts of "ending ending", "word ending" and "ending word" for neighbours, and with * for any."""

    patterns: Vocabulary
    counts: Floats

    @classmethod
    def fit(cls, phrases: Iterable[tuple[str, float]], text: Corpus) -> "Agreement":
        counts: Counter[str] = Counter()
        for phrase, weight in phrases:
            for left, right in pairwise(["^", *phrase.split(" ")]):
                one, other = _ending(left, text), _ending(right, text)
                for pattern in (
                    (one, other),
                    (one, "*"),
                    (left, other),
                    (left, "*"),
                    (one, right),
                    ("*", right),
                ):
                    counts[" ".join(pattern)] += weight  # type: ignore[assignment]
                counts[f"* {other}"] += weight  # type: ignore[assignment]
        return cls(Vocabulary(list(counts), list(counts)), np.array(list(counts.values()), np.float32))

    def score(self, phrase: str, text: Corpus) -> float:
        """The mean log-probability of each ending, given its left neighbour and given its right one."""
        total, words = 0.0, phrase.split(" ")
        for left, right in pairwise(["^", *words]):
            one, other = _ending(left, text), _ending(right, text)
            both = self._count(one, other) + 0.01
            ahead, behind = both / (self._count(one, "*") + 1), both / (self._count("*", other) + 1)
            total += math.log((self._count(left, other) + _TRUST * ahead) / (self._count(left, "*") + _TRUST))
            total += math.log(
                (self._count(one, right) + _TRUST * behind) / (self._count("*", right) + _TRUST)
            )
        return total / (2 * len(words))

    def headwords(self, phrase: str, text: Corpus, count: int) -> list[str]:
        """The phrase with its words in the forms that agree best. The text may have none of these."""
        words = phrase.split(" ")
        if not 1 < len(words) <= _LONGEST or not self.patterns:
            return []
        choices = [
            {
                word,
                *(text.vocabulary.keys[row] for row in text.rows_by_lemma.get(text.lemma(word), ())[:_FORMS]),
            }
            if len(word) > _ENDING + 1
            else {word}
            for word in words
        ]
        phrases = sorted(map(" ".join, product(*choices)))
        return sorted(phrases, key=lambda other: -self.score(other, text))[:count]

    def _count(self, left: str, right: str) -> float:
        row = self.patterns.rows.get(f"{left} {right}")
        return 0.0 if row is None else self.counts.item(row)


def _ending(word: str, text: Corpus) -> str:
    """Marked by whether the word is in its dictionary form."""
    row = text.vocabulary.rows.get(word)
    return ("=" if row is None or text.lemmas[row] == word else "-") + word[-_ENDING:]
