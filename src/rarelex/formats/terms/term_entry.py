"""One concept of a glossary that is to be written: its terms in every language, and what is known of them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from rarelex.core import Detail, Entry, fold
from rarelex.formats.terms.fields import meaning
from rarelex.formats.terms.languages import Languages, as_tag, primary


class Usage(StrEnum):
    """As TBX names them. Of one language's terms, those with the first usage here are the best."""

    PREFERRED = "preferredTerm-admn-sts"
    UNSTATED = ""
    ADMITTED = "admittedTerm-admn-sts"
    DEPRECATED = "deprecatedTerm-admn-sts"
    UNFINISHED = "unfinished"


USABLE = (Usage.PREFERRED, Usage.UNSTATED, Usage.ADMITTED)


@dataclass(eq=False)
class TermEntry:
    """`terms` are (language tag, text). The tags may be narrower than the glossary's: en-GB under en."""

    terms: dict[tuple[str, str], Usage] = field(default_factory=dict)
    details: list[Detail] = field(default_factory=list)
    id: str = ""

    @classmethod
    def offered(cls, entry: Entry, languages: Languages) -> "TermEntry":
        confidence = "" if entry.confidence is None else f"{entry.confidence:.2f}"
        said = {"confidence": confidence, "status": entry.status, "note": entry.note}
        return cls(
            dict.fromkeys(zip(languages, (entry.term, entry.translation), strict=True), Usage.UNSTATED),
            [Detail(name, value, element="note") for name, value in said.items() if value],
        )

    @property
    def is_usable(self) -> bool:
        """False if it has nothing but a term and what not to call it."""
        usable = {language for (language, _), usage in self.terms.items() if usage in USABLE}
        return len(usable) > 1 or Usage.DEPRECATED not in self.terms.values()

    def texts(self, language: str, languages: Languages, usages: Sequence[Usage] = USABLE) -> list[str]:
        """Its terms in one of the glossary's `languages`, best first."""
        own = [term for term in self.terms if filed_under(term[0], languages) == language]
        return list(dict.fromkeys(term[1] for usage in usages for term in own if self.terms[term] == usage))

    def find(self, text: str, language: str, languages: Languages) -> tuple[str, str] | None:
        alike = (term for term in self.terms if fold(term[1]) == fold(text))
        return next((term for term in alike if filed_under(term[0], languages) == language), None)

    def describe(self, *details: Detail) -> None:
        """Add what it does not say yet, under whatever name."""
        said = set(map(_gist, self.details))
        self.details += (detail for detail in details if _gist(detail) not in said)

    def absorb(self, other: "TermEntry") -> None:
        self.terms |= {term: usage for term, usage in other.terms.items() if term not in self.terms}
        self.describe(*other.details)


def _gist(detail: Detail) -> tuple[str, ...]:
    return meaning(detail.name) or detail.name, detail.value, detail.language, detail.term


def filed_under(tag: str, languages: Languages) -> str:
    """The one of `languages` that is this tag, or else the first of the same language, or else the tag."""
    if tag in languages:
        return tag
    same = (language for key in (as_tag, primary) for language in languages if key(language) == key(tag))
    return next(same, tag)
