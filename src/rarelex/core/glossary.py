"""Terms offered for review, and the reviewer's verdicts."""

from dataclasses import dataclass

from rarelex.core.dictionary import Dictionary


@dataclass(frozen=True)
class Entry:
    """A term and its best translation.

    `alternatives` are the next best translations, and `forms` the term's other inflected forms. The counts
    and the example sentences come from the source and the target text.
    """

    term: str
    translation: str
    confidence: float | None = None
    alternatives: tuple[str, ...] = ()
    forms: tuple[str, ...] = ()
    source_count: int | None = None
    target_count: int | None = None
    source_example: str = ""
    target_example: str = ""


@dataclass(frozen=True)
class Review:
    """A pair that the reviewer left alone is in neither dictionary."""

    accepted: Dictionary
    rejected: Dictionary
