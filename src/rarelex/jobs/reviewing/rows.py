"""A term under review, with the verdicts that stand on it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from zlib import crc32

from rarelex.core import Entry, Review, Ruling, Verdict, fold
from rarelex.core.verdicts import SEEDS

RARE = 20
OPEN = "open"


@dataclass(frozen=True)
class Row:
    entry: Entry
    verdicts: tuple[Verdict, ...] = ()

    @property
    def term(self) -> str:
        """As the reviewer corrected it, if they did."""
        return self._last.term if self._last and self._last.corrects else self.entry.term

    @property
    def state(self) -> str:
        return self._last.ruling if self._last else OPEN

    @property
    def accepted(self) -> list[str]:
        return [verdict.pair[1] for verdict in self.verdicts if verdict.approves]

    @property
    def translation(self) -> str:
        if self._last is None:
            return self.entry.translation
        return "; ".join(self.accepted) or self._last.translation

    @property
    def note(self) -> str:
        return next((v.note for v in self.verdicts if v.note and not v.refuses), "").strip()

    @property
    def definition(self) -> str:
        return next((v.definition for v in self.verdicts if v.definition and not v.refuses), "").strip()

    @cached_property
    def groups(self) -> list[str]:
        """The filters under which it is listed."""
        groups = [OPEN if self.state == OPEN else "accepted" if self.accepted else "rejected"]
        if self.state == OPEN and (self.entry.status in ("doubtful", "invented") or not self.translation):
            groups.append("doubtful")
        if self.entry.source_count is not None and self.entry.source_count <= RARE:
            groups.append("rare")
        return groups

    @property
    def stamp(self) -> int:
        """Changes with the verdicts. A decision names it, so that none replaces one that was not seen."""
        return crc32(repr(self.verdicts).encode())

    @cached_property
    def _last(self) -> Verdict | None:
        """The verdict that settled the term or, failing that, the latest on one of its translations."""
        decided = [v for v in self.verdicts if v.ruling != Ruling.UNDECIDED and v.origin != SEEDS]
        return max(decided, key=lambda verdict: (verdict.settles, verdict.time), default=None)


def by_term(review: Review) -> dict[str, tuple[Verdict, ...]]:
    """A verdict that corrects a term stands under both spellings."""
    grouped = defaultdict(list)
    for verdict in review.verdicts:
        for key in {fold(term) for term in (verdict.term, verdict.corrects) if term}:
            grouped[key].append(verdict)
    return {key: tuple(verdicts) for key, verdicts in grouped.items()}


def expected_errors(entries: Iterable[Entry]) -> float:
    """How many of the translations are wrong, if their confidences are true."""
    return sum(1 - (entry.confidence or 0) for entry in entries)
