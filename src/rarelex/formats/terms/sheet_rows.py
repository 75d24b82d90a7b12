"""The rows of a review sheet. Columns are found by name, so rows may be sorted and columns moved."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rarelex.core import RarelexError, Ruling
from rarelex.formats.notes import Notes, quoted
from rarelex.formats.terms.table import Row, Table

TERM, TRANSLATION, ACCEPT = "term", "translation", "accept"
DEFINITION, NOTE, PART_OF_SPEECH = "definition", "note", "part of speech"
SOURCE_EXAMPLE, TARGET_EXAMPLE = "source example", "target example"
# Copies of what was offered lie in the row itself, where they survive sorting and saving as CSV: the
# translation in a hidden column, and the whole pair in the last one, which a partial sort leaves behind.
OFFERED, AS_OFFERED = "offered", "as offered"
ARROW = " =>"  # In ASCII, which every code page has.
MARKS = {
    Ruling.ACCEPTED: "yes",
    Ruling.REJECTED: "no",
    Ruling.FORBIDDEN: "forbidden",
    Ruling.NOT_A_TERM: "not a term",
    Ruling.DO_NOT_TRANSLATE: "do not translate",
}

_TICKS = {"✓", "✔", "☑", "✅"}
_RULINGS = {
    **{mark: ruling for ruling, mark in MARKS.items()},
    **dict.fromkeys(("y", "x", "ok", "1", "1.0", "true", "accept", "accepted", *_TICKS), Ruling.ACCEPTED),
    **dict.fromkeys(("n", "0", "0.0", "false", "reject", "rejected", "✗", "✘", "❌"), Ruling.REJECTED),
    **dict.fromkeys(("dnt", "don't translate", "don’t translate"), Ruling.DO_NOT_TRANSLATE),
    "forbid": Ruling.FORBIDDEN,
    "no term": Ruling.NOT_A_TERM,
}


class SheetRow(NamedTuple):
    """`cells` are under their columns' names. What was offered is empty in a row that the reviewer added."""

    place: str
    term: str
    translation: str
    mark: Ruling | None
    offered_term: str
    offered: str
    cells: dict[str, str]

    @property
    def is_mined(self) -> bool:
        """Whether it has what only `mine` would have filled in."""
        return any(map(self.cells.get, ("confidence", "alternatives", "source count")))


def sheet_rows(table: Table, notes: Notes) -> list[SheetRow] | None:
    """None if the table has no header of a sheet. A sort may have put the header anywhere."""
    header = next(filter(_is_header, table.rows), None)
    if header is None:
        return None
    labelled = list(_labelled(table, header))
    # Alone, an x ticks a box. Beside ticks it may well cross a row out.
    has_ticks = any(_mark(row.cell(labels.index(ACCEPT))) in _TICKS for row, labels in labelled)
    rows = (_read(table, row, labels, has_ticks, notes) for row, labels in labelled)
    return [row for row in rows if row]


def _is_header(row: Row) -> bool:
    """One name may be missing: a sheet with a renamed column must not pass for a plain dictionary."""
    return (
        len(row.cells) > 2 and len({TERM, TRANSLATION, ACCEPT, OFFERED} & set(map(str.lower, row.cells))) > 2
    )


def _labelled(table: Table, header: Row) -> Iterator[tuple[Row, list[str]]]:
    """Each row with its columns' names. Above the header lies a title, unless a sort put rows there."""
    labels, start = _labels(table, header), table.rows.index(header)
    above = (dict(zip(labels, row.cells, strict=False)) for row in table.rows[:start])
    for row in table.rows[0 if any(map(_is_no_title, above)) else start :]:
        if _is_header(row):
            labels = _labels(table, row)
        else:
            yield row, labels


def _is_no_title(cells: dict[str, str]) -> bool:
    return _mark(cells.get(ACCEPT, "")) in _RULINGS or bool(cells.get(OFFERED) or cells.get(AS_OFFERED))


def _labels(table: Table, header: Row) -> list[str]:
    labels = [cell.lower() for cell in header.cells]
    for label in (TERM, TRANSLATION, ACCEPT, OFFERED, AS_OFFERED):
        if labels.count(label) > 1 or (label not in labels and label in (TERM, TRANSLATION, ACCEPT)):
            found = "two columns" if label in labels else "no column"
            raise RarelexError(f"{table.name} has {found} named {label}, but a review sheet needs one.")
    return labels


def _mark(cell: str) -> str:
    return re.sub(r"(?<=\w)[-_]", " ", cell.lower().removesuffix("\ufe0f"))


def _read(table: Table, row: Row, labels: list[str], has_ticks: bool, notes: Notes) -> SheetRow | None:
    cells = {label: row.cell(column) for column, label in reversed(list(enumerate(labels)))}
    mark, column = _mark(cells[ACCEPT]), labels.index(ACCEPT)
    if column in row.filled and (mark not in _RULINGS or (mark == "x" and has_ticks)):
        found = quoted(cells[ACCEPT]) if mark else "a date or a formula error"
        raise RarelexError(
            f"{table.name}, {table.place(row, column)}: {found} is not a clear verdict. "
            f"Leave the cell empty, or write one of: {', '.join(MARKS.values())}."
        )
    sides = labels.index(TERM), labels.index(TRANSLATION)
    table.terms(row, sides, notes)
    if any(side in row.converted and not row.cell(side) for side in sides):
        return None
    return SheetRow(
        table.place(row), cells[TERM], cells[TRANSLATION], _RULINGS.get(mark), *_offer(cells), cells
    )


def _offer(cells: dict[str, str]) -> tuple[str, str]:
    """The term and the translation as they were offered. The term is empty if only `offered` says so."""
    pair, term = cells.get(AS_OFFERED, ""), cells[TERM]
    if ARROW not in pair:
        return "", cells.get(OFFERED, "" if AS_OFFERED in cells else cells[TRANSLATION])
    if not pair.startswith(term + ARROW):
        term = pair.partition(ARROW)[0]
    return term, pair.removeprefix(term + ARROW).strip()
