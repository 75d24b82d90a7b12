"""Every verdict on a model's terms. A model can be fitted again and verdicts cannot, so they lie apart.

A change is the verdicts that were given together. Only the seeds' entries are ever deleted: an undo is one
more change, which names the one that it takes back.
"""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import groupby, pairwise
from os import PathLike
from pathlib import Path
from sqlite3 import Connection

from rarelex.core import Detail, Review, Ruling, Verdict
from rarelex.core.verdicts import SEEDS
from rarelex.store.database import damaged, query, transaction

TERMBASE = "termbase.sqlite"
_COLUMNS = ("ruling", "term", "translation", "origin", "time")
_SELECT = f"SELECT {', '.join(_COLUMNS)}, more FROM changes CROSS JOIN verdicts USING (revision)"
_IN_FORCE = "revision NOT IN (SELECT undoes FROM changes WHERE undoes IS NOT NULL)"
_BY_PEOPLE = f"origin != '{SEEDS}'"
# A pair that one of the seeds' entries forbids may be right in another sense, which has an entry of its own.
_RESTRICTS = f"""ruling NOT IN ('{Ruling.ACCEPTED}', '{Ruling.UNDECIDED}')
    AND (term, translation) NOT IN (
        SELECT term, translation FROM changes CROSS JOIN verdicts USING (revision)
        WHERE NOT {_BY_PEOPLE} AND ruling = '{Ruling.ACCEPTED}'
    )"""


class Termbase:
    """Each call is one transaction, so threads and processes may share it. Reading creates nothing."""

    def __init__(self, model: str | PathLike[str]) -> None:
        self.path = Path(model) / TERMBASE

    def revision(self) -> int:
        """0 at first. It grows with every change."""
        rows = query(self.path, "SELECT max(revision) FROM changes")
        return (rows[0][0] or 0) if rows else 0

    def verdicts(self) -> list[Verdict]:
        """All that people said and did not undo, oldest first."""
        return self._read(f"{_BY_PEOPLE} AND {_IN_FORCE}")

    def seeds(self) -> list[Verdict]:
        return self._read(f"NOT {_BY_PEOPLE}")

    def review(self, earlier: Iterable[Verdict] = ()) -> Review:
        """What stands of the seeds' restrictions, then of `earlier`, then of people's verdicts."""
        restrictions = self._read(f"NOT {_BY_PEOPLE} AND {_RESTRICTS}")
        return Review.of([*restrictions, *earlier, *self.verdicts()])

    def add(self, verdicts: Iterable[Verdict], origin: str) -> int:
        """Record verdicts that were given together, now. Returns the new revision."""
        with transaction(self.path) as database:
            return _record(database, verdicts, origin, _now(database))

    def undo(self, revision: int | None = None, *, origin: str | None = None) -> list[Verdict]:
        """Take back that change, or else the last one (of that origin). Returns its verdicts, if any."""
        with transaction(self.path) as database:
            (last,) = database.execute(
                f"SELECT max(revision) FROM changes WHERE {_BY_PEOPLE} AND {_IN_FORCE} AND undoes IS NULL "
                "AND revision = coalesce(?, revision) AND origin = coalesce(?, origin)",
                (revision, origin),
            ).fetchone()
            if last is None:
                return []
            _record(database, (), "undo", _now(database), undoes=last)
        return self._read("revision = ?", [last])

    def adopt(self, verdicts: Iterable[Verdict]) -> None:
        """Take in verdicts made elsewhere, at their own times; those with none count as the oldest.

        A change whose origin and time are already here is passed over, even if it was undone since.
        """
        if not (verdicts := list(verdicts)):
            return
        with transaction(self.path) as database:
            known = set(database.execute("SELECT origin, time FROM changes"))
            for change, together in groupby(verdicts, lambda verdict: (verdict.origin, verdict.time)):
                if change not in known:
                    _record(database, together, *change)

    def replace_seeds(self, verdicts: Sequence[Verdict]) -> None:
        """The verdicts of one concept share its details, which are kept with the first alone."""
        verdicts = [
            replace(verdict, details=())
            if (verdict.concept, verdict.details) == (last.concept, last.details)
            else verdict
            for last, verdict in pairwise([Verdict(Ruling.UNDECIDED, ""), *verdicts])
        ]
        if _unsigned(verdicts) == _unsigned(self.seeds()):
            return
        with transaction(self.path) as database:
            old = f"SELECT revision FROM changes WHERE NOT {_BY_PEOPLE}"
            database.execute(f"DELETE FROM verdicts WHERE revision IN ({old})")
            _record(database, verdicts, SEEDS, _now(database))

    def _read(self, condition: str, parameters: Sequence[object] = ()) -> list[Verdict]:
        rows = query(self.path, f"{_SELECT} WHERE {condition} ORDER BY time, verdicts.rowid", parameters)
        try:
            return [_verdict(*row) for row in rows]
        except (ValueError, TypeError) as error:
            raise damaged(self.path, error) from None


def _unsigned(verdicts: Iterable[Verdict]) -> list[Verdict]:
    return [replace(verdict, origin="", time="") for verdict in verdicts]


def _verdict(ruling: str, term: str, translation: str, origin: str, time: str, more: str) -> Verdict:
    fields = dict(json.loads(more))
    fields["details"] = tuple(Detail(*detail) for detail in fields.get("details", ()))
    return Verdict(Ruling(ruling), term, translation, origin=origin, time=time, **fields)


def _record(
    database: Connection, verdicts: Iterable[Verdict], origin: str, time: str, undoes: int | None = None
) -> int:
    revision = database.execute(
        "INSERT INTO changes VALUES (NULL, ?, ?, ?)", (time, origin, undoes)
    ).lastrowid
    for verdict in verdicts:
        more = {name: value for name, value in vars(verdict).items() if value and name not in _COLUMNS}
        database.execute(
            "INSERT INTO verdicts VALUES (?, ?, ?, ?, ?)",
            (revision, str(verdict.ruling), verdict.term, verdict.translation, json.dumps(more)),
        )
    return revision or 0


def _now(database: Connection) -> str:
    """Later than every change so far, even if this computer's clock is behind the last one's."""
    now = datetime.now(UTC)
    (last,) = database.execute("SELECT max(time) FROM changes").fetchone()
    if last:
        now = max(now, datetime.fromisoformat(last) + timedelta(microseconds=1))
    return now.isoformat(timespec="microseconds")
