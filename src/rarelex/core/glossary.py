"""Terms offered for review."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Entry:
    """A term and its best translation.

    `alternatives` are the next best translations, and `forms` the term's other inflected forms. The counts
    and the example sentences come from the source and the target text. `status` is empty, or says that the
    translation is "doubtful", "same in both" or "invented". `note` is anything else that a reviewer
    should know.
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
    status: str = ""
    note: str = ""
