"""What a reviewer made of the sheet. Columns are found by name, so rows may be sorted and columns moved."""

from collections.abc import Iterator, Sequence

from rarelex.core import Dictionary, RarelexError, Review, fold
from rarelex.formats.notes import Notes, quoted
from rarelex.formats.terms.headers import TOP
from rarelex.formats.terms.table import Row, Table

TERM, TRANSLATION, ACCEPT = "term", "translation", "accept"
# A hidden copy of the translation. Lying in the same row, it survives sorting and saving as CSV.
OFFERED = "offered"
LABELS = {TERM, TRANSLATION, ACCEPT, OFFERED}

_TICKS = {"✓", "✔", "☑", "✅"}
_YES = {"yes", "y", "x", "ok", "1", "1.0", "true", "accept", "accepted", *_TICKS}
_NO = {"no", "n", "0", "0.0", "false", "reject", "rejected", "✗", "✘", "❌"}

Verdict = tuple[tuple[str, str], bool]


def find_review(tables: Sequence[Table]) -> Review | None:
    """The verdicts of every table that has the sheet's header. A pair accepted anywhere is not rejected."""
    sheets = [
        list(_verdicts(table, index))
        for table in tables
        for index in [next((i for i, row in enumerate(table.rows[:TOP]) if _is_header(row)), None)]
        if index is not None
    ]
    if not sheets:
        return None
    verdicts = [verdict for sheet in sheets for verdict in sheet]
    accepted = Dictionary.of(pair for pair, is_right in verdicts if is_right)
    rejected = (
        (term, translation)
        for (term, translation), is_right in verdicts
        if not is_right and fold(translation) not in accepted.answers.get(fold(term), ())
    )
    return Review(accepted, Dictionary.of(rejected))


def _is_header(row: Row) -> bool:
    """One name may be missing: a sheet with a renamed column must not pass for a plain dictionary."""
    return len(LABELS & {cell.lower() for cell in row.cells}) >= 3


def _verdicts(table: Table, header: int) -> Iterator[Verdict]:
    labels = [cell.lower() for cell in table.rows[header].cells]
    for label in (TERM, TRANSLATION, ACCEPT, OFFERED):
        if labels.count(label) > 1 or (label not in labels and label != OFFERED):
            found = "two columns" if label in labels else "no column"
            raise RarelexError(f"{table.name} has {found} named {label}, but a review sheet needs one.")
    rows = [row for row in table.rows[header + 1 :] if not _is_header(row)]
    columns = [labels.index(TERM), labels.index(TRANSLATION)]
    notes = Notes(table.name)
    for row, mark in zip(rows, _marks(table, rows, labels.index(ACCEPT)), strict=True):
        term, translation = map(row.cell, columns)
        offered = row.cell(labels.index(OFFERED)) if OFFERED in labels else translation
        corrected = translation != offered and (offered or mark is not False)
        if mark is None and not corrected:
            continue
        if len(table.terms(row, columns, notes)) < 2 and (mark or not term or columns[1] in row.converted):
            notes.add("skipped for lacking a term or its translation", table.place(row))
        elif corrected:
            yield from (((term, part.strip()), True) for part in translation.split(";") if part.strip())
            if offered:
                yield (term, offered), False
        elif translation:
            yield (term, translation), bool(mark)
    notes.report()


def _marks(table: Table, rows: list[Row], column: int) -> Iterator[bool | None]:
    marks = [row.cell(column).lower().removesuffix("\ufe0f") for row in rows]
    # Alone, an x ticks a box. Beside ticks it may well cross a row out.
    known = (_YES | _NO) - ({"x"} if _TICKS & set(marks) else set())
    for row, mark in zip(rows, marks, strict=True):
        if column in row.filled and mark not in known:
            found = quoted(row.cell(column)) if mark else "a date or a formula error"
            raise RarelexError(
                f"{table.name}, {table.place(row, column)}: {found} is not a clear verdict. "
                "Write yes or no, or leave the cell empty."
            )
        yield mark in _YES if mark else None
