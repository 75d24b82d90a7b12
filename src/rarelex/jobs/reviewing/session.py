"""A model under review: its rows, in an order that never changes, kept in step with the termbase."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from threading import RLock
from typing import NamedTuple

from rarelex.alignment.renderings import Links
from rarelex.core import Entry, RarelexError, Ruling, fold
from rarelex.core.verdicts import SEEDS
from rarelex.jobs.mining.rows import entries
from rarelex.jobs.reviewing.concordance import Concordancer
from rarelex.jobs.reviewing.decisions import Decision, as_term
from rarelex.jobs.reviewing.evidence import Evidence, evidence, unreviewed
from rarelex.jobs.reviewing.rows import OPEN, Row, by_term
from rarelex.store.folder import review_in
from rarelex.store.termbase import Termbase
from rarelex.translator import Translator

ORIGIN = "page"
# Of each section at first: few, so that other translations are seen without scrolling.
SENTENCES = 4


class Conflict(RarelexError):
    """Someone else judged the term after the reviewer was shown it."""


class Changes(NamedTuple):
    """The rows that changed since some version, all the rows, and the version now."""

    changed: list[Row]
    rows: list[Row]
    version: int


class Session:
    """The terms with a verdict come first, then the mined ones. Any thread may call it."""

    def __init__(self, folder: Path, translator: Translator, mined: Sequence[Entry]) -> None:
        self.folder, self.translator, self.termbase = folder, unreviewed(translator), Termbase(folder)
        links = translator.texts.links if translator.texts else None
        self.concordancer = Concordancer(links) if isinstance(links, Links) else None
        self._lock = RLock()
        self._rows: dict[str, Row] = {}
        self._versions: dict[str, int] = {}
        self._version, self._revision = 0, -1
        self._catch_up()
        self._list(entry for entry in mined if fold(entry.term) not in self._rows)

    def changes(self, since: int = 0) -> Changes:
        with self._lock:
            self._catch_up()
            changed = [row for key, row in self._rows.items() if self._versions[key] > since]
            return Changes(changed, list(self._rows.values()), self._version)

    def row(self, term: str) -> Row:
        """Of any word or phrase. It joins the list with its first verdict."""
        if not (term := as_term(term)):
            raise RarelexError("Type a word or a phrase to look up.")
        with self._lock:
            self._catch_up()
            found = self._rows.get(fold(term))
        return found or Row(entries(self.translator, [term])[0], self._verdicts.get(fold(term), ()))

    def evidence(self, term: str, chosen: str = "", sentences: int = SENTENCES) -> Evidence:
        row = self.row(term)
        return evidence(self.translator, self.concordancer, row, as_term(chosen), sentences)

    def decide(self, term: str, stamp: int, decision: Decision) -> int:
        """Returns, once it is in the termbase, the revision by which it can be undone."""
        with self._lock:
            if (row := self.row(term)).stamp != stamp:
                raise Conflict(f"“{row.term}” was judged elsewhere just now. Look at it, and decide again.")
            return self.termbase.add(decision.verdicts(row), ORIGIN)

    def sure(self, confidence: float) -> list[Entry]:
        """The open rows that are at least so sure, least sure first."""
        found = [row.entry for row in self.changes().rows if row.state == OPEN and row.translation]
        sure = [entry for entry in found if entry.confidence is not None and entry.confidence >= confidence]
        return sorted(sure, key=lambda entry: entry.confidence or 0)

    def accept_all(self, pairs: Iterable[tuple[str, str]]) -> tuple[int, int]:
        """Those of the pairs that are still open, as one change. Returns its revision, and how many."""
        with self._lock:
            self._catch_up()
            rows = [(self._rows.get(fold(term)), Decision(Ruling.ACCEPTED, target)) for term, target in pairs]
            verdicts = [v for row, made in rows if row and row.state == OPEN for v in made.verdicts(row)]
            if not verdicts:
                raise RarelexError("None of these terms is still open.")
            return self.termbase.add(verdicts, ORIGIN), len(verdicts)

    def undo(self, revision: int) -> None:
        self.termbase.undo(revision, origin=ORIGIN)

    def learned(self, translator: Translator, renewed: Iterable[Entry]) -> None:
        """Go on with an unreviewed model that has learned more, and with its translations of the rows."""
        with self._lock:
            self.translator = translator
            self._list(entry for entry in renewed if fold(entry.term) in self._rows)

    def _catch_up(self) -> None:
        """The termbase is the one truth: this session's verdicts reach the rows as everyone else's do."""
        if (revision := self.termbase.revision()) == self._revision:
            return
        review = review_in(self.folder)
        self._verdicts = by_term(review)
        unlisted = {
            fold(v.term): v.term
            for v in review.verdicts
            if v.origin != SEEDS and fold(v.term) not in self._rows and fold(v.corrects) not in self._rows
        }
        stale = [row.entry for key, row in self._rows.items() if row.verdicts != self._verdicts.get(key, ())]
        self._list([*stale, *(entries(self.translator, [*unlisted.values()]) if unlisted else ())])
        self._revision = revision

    def _list(self, found: Iterable[Entry]) -> None:
        """Each takes its term's place in the list, or else the last."""
        self._version += 1
        for entry in found:
            key = fold(entry.term)
            self._rows[key] = Row(entry, self._verdicts.get(key, ()))
            self._versions[key] = self._version
