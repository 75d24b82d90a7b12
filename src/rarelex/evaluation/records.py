"""What happened to one test word. Every statistic derives from these records."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import Indel

DEPTH = 10
ERROR_KINDS = ("no vector", "answer not in the vocabulary", "wrong inflection", "hub", "other")


@dataclass(frozen=True, slots=True)
class Record:
    """A test word, its listed translations, and the model's best `DEPTH` answers, best first. All are folded.

    `has_vector` and `gold_attested` say whether the source vocabulary has the word, and the target vocabulary
    one of its translations. `seen` words were among the pairs that the model learned from. `margin` is the
    best translation's retrieval score less that of the best other word (Huang et al. 2020, equation 2).
    `other_form` marks a wrong first answer that has the same dictionary form as a translation.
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
    other_form: bool = False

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
            self.other_form,
            first in hubs,
            True,
        )
        return ERROR_KINDS[fits.index(True)]


def spelt_alike(source: str, target: str) -> bool:
    """Braune et al.'s "orthographically close": a normalised Indel distance of at most 0.3."""
    return 10 * Indel.distance(source, target) <= 3 * (len(source) + len(target))
