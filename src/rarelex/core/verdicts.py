"""What people say about terms."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

SEEDS = "seeds"
SOURCE, TARGET = "source", "target"


class Ruling(StrEnum):
    """A rejected pair is wrong. A forbidden one is also listed in termbases, as a warning to translators."""

    ACCEPTED = "accepted"
    REJECTED = "rejected"
    FORBIDDEN = "forbidden"
    NOT_A_TERM = "not a term"
    DO_NOT_TRANSLATE = "do not translate"
    UNDECIDED = "undecided"  # Only a definition or a note was given.


class Detail(NamedTuple):
    """A further field of a termbase's entry, named as TBX names it: subjectField, grammaticalGender.

    It describes the whole concept, or the concept in one `language` (a tag, SOURCE or TARGET), or one `term`
    of that language. Naming a term is enough to put it in the entry, as Detail("term", "", "fr", "maison").
    `element` is the TBX element that held it, if any: descrip, termNote, admin, xref.
    """

    name: str
    value: str
    language: str = ""
    term: str = ""
    element: str = ""


@dataclass(frozen=True)
class Verdict:
    """One statement about a source term. Those with one `origin` and `time` (ISO 8601) were made together.

    `corrects` is the term as it was offered, if the reviewer changed it. Verdicts with one `concept` id came
    from one entry of a termbase; either side may be empty if that entry lacked the language.
    """

    ruling: Ruling
    term: str
    translation: str = ""
    definition: str = ""
    note: str = ""
    part_of_speech: str = ""
    source_example: str = ""
    target_example: str = ""
    corrects: str = ""
    concept: str = ""
    details: tuple[Detail, ...] = ()
    origin: str = ""
    time: str = ""

    @property
    def pair(self) -> tuple[str, str]:
        return self.term, self.term if self.ruling == Ruling.DO_NOT_TRANSLATE else self.translation

    @property
    def approves(self) -> bool:
        return self.ruling in (Ruling.ACCEPTED, Ruling.DO_NOT_TRANSLATE)

    @property
    def refuses(self) -> bool:
        return self.ruling in (Ruling.REJECTED, Ruling.FORBIDDEN)

    @property
    def settles(self) -> bool:
        """Whether it says what is to become of the term, which a rejection leaves open."""
        return self.approves or self.ruling == Ruling.NOT_A_TERM
