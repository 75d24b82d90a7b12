"""What happened to one test word. Every statistic derives from these records."""

import unicodedata
from collections.abc import Container, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import Indel, Prefix

DEPTH = 10
ERROR_KINDS = ("no vector", "answer not in the vocabulary", "wrong inflection", "hub", "other")

_LONGEST_ENDING = 3


@dataclass(frozen=True, slots=True)
class Record:
    """A test word, its listed translations, and the model's best `DEPTH` answers, best first. All are folded.

    `has_vector` and `gold_attested` say whether the source vocabulary has the word, and the target vocabulary
    one of its translations. `seen` words were among the pairs that the model learned from. `margin` is the
    best translation's retrieval score less that of the best other word (Huang et al. 2020, equation 2).
    """

    source: str
    gold: Sequence[str]
    answers: Sequence[str]
    band: str
    has_vector: bool = True
    gold_attested: bool = True
    seen: bool = False
    confidence: float | None = None
    margin: float | None = None

    @property
    def rank(self) -> int | None:
        """The place of the first right answer, from 1."""
        return next((rank for rank, answer in enumerate(self.answers, 1) if answer in self.gold), None)

    @property
    def right(self) -> bool:
        return bool(self.answers) and self.answers[0] in self.gold

    @property
    def covered(self) -> bool:
        """Whether MUSE and VecMap, which drop the words that they cannot handle, would count this one."""
        return self.has_vector and self.gold_attested

    @property
    def copy_is_right(self) -> bool:
        return self.source in self.gold

    def error(self, hubs: Container[str]) -> str | None:
        """The first of `ERROR_KINDS` that fits, or None for a word that was translated well."""
        if self.right:
            return None
        first = self.answers[0] if self.answers else ""
        fits = (
            not self.has_vector,
            not self.gold_attested,
            any(same_stem(first, translation) for translation in self.gold),
            first in hubs,
            True,
        )
        return ERROR_KINDS[fits.index(True)]


def same_stem(one: str, other: str) -> bool:
    """Whether two words differ only in accents and short endings. It knows no language, so it guesses."""
    one, other = _without_accents(one), _without_accents(other)
    stem = Prefix.similarity(one, other)
    ending = max(len(one), len(other)) - stem
    return ending <= _LONGEST_ENDING and ending < stem - 1


def spelt_alike(source: str, target: str) -> bool:
    """Braune et al.'s "orthographically close": a normalised Indel distance of at most 0.3."""
    return 10 * Indel.distance(source, target) <= 3 * (len(source) + len(target))


def _without_accents(word: str) -> str:
    return "".join(
        letter for letter in unicodedata.normalize("NFD", word) if not unicodedata.combining(letter)
    )
