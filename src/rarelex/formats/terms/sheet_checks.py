"""Whether a sheet's cells still stand in the rows that they were offered in.

A sort of some columns looks like a great many corrections, each to what another row used to hold.
"""

from collections.abc import Callable, Sequence

from rarelex.core import RarelexError, Ruling, fold, warn
from rarelex.formats.terms.sheet_rows import (
    AS_OFFERED,
    OFFERED,
    SOURCE_EXAMPLE,
    TARGET_EXAMPLE,
    SheetRow,
)

_SHOWN = 8
_LAST_RESORT = (
    "Or else check that each row's term, translation and mark belong together, mark each of your "
    f"corrections yes, and delete the columns “{OFFERED}” (hidden) and “{AS_OFFERED}”."
)


def check_rows(name: str, rows: Sequence[SheetRow]) -> None:
    if doubtful := _moved_terms(rows) or _moved_translations(rows) or _terms_without_their_examples(rows):
        raise RarelexError(
            f"{name}: {_listed(doubtful)} hold what was offered in other rows, so the marks may stand beside "
            f"the wrong terms. Were only some columns sorted? Undo that. {_LAST_RESORT}"
        )
    if doubtful := _cleared(rows):
        raise RarelexError(
            f"{name}: the column “{OFFERED}” is empty in {_listed(doubtful)}, so a correction cannot be told "
            f"from what was offered. Put its cells back. {_LAST_RESORT}"
        )
    if any(row.is_mined and not row.cells.keys() & {OFFERED, AS_OFFERED} for row in rows):
        warn(f"{name} has lost its column “{OFFERED}”, so a correction counts only if it is marked yes.")


def _listed(rows: Sequence[SheetRow]) -> str:
    more = f" and {len(rows) - _SHOWN:,} more" if len(rows) > _SHOWN else ""
    return ", ".join(row.place for row in rows[:_SHOWN]) + more


def _taken_from(rows: Sequence[SheetRow], side: Callable[[SheetRow], tuple[str, str]]) -> list[SheetRow]:
    """Of these changed rows, those that now hold what another of them was offered. `side` gives both."""
    offered = {side(row)[1] for row in rows} - {""}
    return [row for row in rows if side(row)[0] in offered]


def _moved_terms(rows: Sequence[SheetRow]) -> list[SheetRow]:
    in_place = {row.term for row in rows if row.term == row.offered_term}
    changed = [row for row in rows if row.term != row.offered_term and row.offered_term not in in_place]
    return _taken_from(changed, lambda row: (row.term, row.offered_term))


def _moved_translations(rows: Sequence[SheetRow]) -> list[SheetRow]:
    """A model that confuses two terms is corrected in just this way, so a few marked yes may pass."""
    changed = moved = [row for row in rows if row.translation != row.offered]
    for _ in range(2):  # One such row is chance. A sort makes chains of them.
        moved = _taken_from(moved, lambda row: (row.translation, row.offered))
    is_most = len(moved) > max(2, len(changed) / 2)
    return moved if is_most or any(row.mark != Ruling.ACCEPTED for row in moved) else []


def _terms_without_their_examples(rows: Sequence[SheetRow]) -> list[SheetRow]:
    """In a sheet with no copy of its terms, only the examples show that the terms alone have moved."""
    shown = [
        row
        for row in rows
        if not row.offered_term
        and row.cells.get(OFFERED)
        and row.cells.get(SOURCE_EXAMPLE)
        and fold(row.offered) in fold(row.cells.get(TARGET_EXAMPLE, ""))
    ]
    moved = [row for row in shown if fold(row.term) not in fold(row.cells[SOURCE_EXAMPLE])]
    return moved if len(moved) > max(2, len(shown) / 2) else []


def _cleared(rows: Sequence[SheetRow]) -> list[SheetRow]:
    """They would pass for rows that the reviewer added, which need no mark to be accepted."""
    is_all = not any(row.offered or row.offered_term for row in rows)
    return [
        row
        for row in rows
        if row.translation
        and not (row.offered or row.offered_term)
        and (row.mark in (None, Ruling.REJECTED) if row.is_mined else is_all and row.mark is None)
    ]
