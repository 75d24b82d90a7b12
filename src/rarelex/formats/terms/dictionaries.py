"""Dictionaries, word lists and reviewed sheets, from any of the table formats or from TBX."""

from collections.abc import Iterator
from itertools import product

from rarelex.core import Dictionary, RarelexError, Review, warn
from rarelex.formats.decoding import whole_text
from rarelex.formats.kinds import OFFICE
from rarelex.formats.notes import Notes, quoted
from rarelex.formats.sources import PathLike, Source, open_source
from rarelex.formats.terms.delimited import read_delimited
from rarelex.formats.terms.headers import Layout, find_header, find_word_column, text_columns
from rarelex.formats.terms.languages import Languages, check_languages
from rarelex.formats.terms.review import find_review
from rarelex.formats.terms.table import Row, Table
from rarelex.formats.terms.tbx import is_tbx, read_tbx
from rarelex.formats.terms.workbook import read_workbook


def read_dictionary(
    path: PathLike, *, encoding: str | None = None, languages: Languages | None = None
) -> Dictionary:
    """`languages` picks the source and the target where the file names its languages."""
    if languages is not None:
        check_languages(languages)
    with open_source(path) as source:
        if is_tbx(source):
            return read_tbx(source, languages)
        tables = _read_tables(source, "a dictionary", encoding, "\t,;| ")
    if review := find_review(tables):
        if not review.accepted:
            raise RarelexError(
                f"{path} is a review sheet with no accepted row. Put yes in its accept column."
            )
        return review.accepted
    table = _choose(tables)
    notes = Notes(table.name)
    dictionary = Dictionary.of(_pairs(table, languages, notes))
    if not dictionary:
        last = table.rows[-1]
        raise RarelexError(
            f"{table.name} holds no pairs: {table.place(last)} is {quoted(' '.join(last.cells))}. "
            "A word, a tab and its translation are expected on each line."
        )
    notes.report()
    return dictionary


def read_words(path: PathLike, *, encoding: str | None = None) -> list[str]:
    """A word or phrase a line, or the source side of a table or termbase: each once, in order."""
    with open_source(path) as source:
        if is_tbx(source):
            return list(dict.fromkeys(read_tbx(source, None).sources))
        is_sheet = source.kind is OFFICE or source.suffix in (".csv", ".tsv")
        table = _choose(_read_tables(source, "a list of words", encoding, "\t,;|" if is_sheet else "\t"))
    notes = Notes(table.name)
    start, column = 0, text_columns(table)[0]
    if layout := find_header(table, None, notes):
        start, column = layout.start, layout.sources[0]
    elif is_sheet and (below := find_word_column(table)):
        start, column = below
        if len(table.rows[start - 1].filled) == 1:  # These could have been the first words.
            for row in table.rows[:start]:
                notes.add("taken for a header", table.place(row))
    words = []
    for row in table.rows[start:]:
        words += table.terms(row, [column], notes)
        if column not in row.filled:
            notes.add("skipped for having no word in its column", table.place(row))
    if not words:
        raise RarelexError(f"{table.name} holds a header, but no words.")
    notes.report()
    return list(dict.fromkeys(words))


def read_sheet(path: PathLike, *, encoding: str | None = None) -> Review:
    """The verdicts in a review sheet, as a spreadsheet program saved it: XLSX, CSV or TSV."""
    with open_source(path) as source:
        review = find_review(_read_tables(source, "a review sheet", encoding, "\t,;|"))
    if review is None:
        raise RarelexError(
            f"{path} is not a review sheet: no header has the columns term, translation and accept. "
            "`rarelex mine MODEL --out review.xlsx` writes one."
        )
    return review


def _read_tables(source: Source, wanted: str, encoding: str | None, separators: str) -> list[Table]:
    if source.kind is OFFICE:
        tables = read_workbook(source)
    else:
        source.refuse_other_kinds(wanted)
        text = whole_text(source, encoding)
        tables = [read_delimited(source.name, text, source.suffix == ".csv", separators)]
    if not any(table.rows for table in tables):
        raise RarelexError(f"{source.name} is empty, but {wanted} is expected.")
    return tables


def _choose(tables: list[Table]) -> Table:
    """Of several worksheets, the one with the most rows of two cells. Those of one column are often notes."""
    wide = [table for table in tables if any(len(row.filled) > 1 for row in table.rows)] or tables
    chosen = max(wide, key=lambda table: len(table.rows))
    if len(wide) > 1:
        warn(f"Only {chosen.name} was read, the largest of {len(wide)}. Save any other on its own.")
    return chosen


def _pairs(table: Table, languages: Languages | None, notes: Notes) -> Iterator[tuple[str, str]]:
    columns = text_columns(table)[:2]
    layout = find_header(table, languages, notes) or Layout(0, columns[:1], columns[1:])
    header = table.rows[layout.start - 1].cells if layout.start else None
    for row in table.rows[: max(layout.start - 1, 0)]:
        if len(row.filled) > 1 and table.separator != " ":
            notes.add("skipped above the header", table.place(row))
    rows = table.rows[layout.start :]
    if table.separator == " ":
        _refuse_phrases(table, rows, len(header) if header else 2)
    elif table.separator == "\t":
        rows = _with_spaces_as_tabs(table, rows, notes)
    for row in rows:
        sources, targets = (table.terms(row, side, notes) for side in (layout.sources, layout.targets))
        if not sources or not targets:
            notes.add("skipped for lacking a term or its translation", table.place(row))
        elif row.cells != header:
            yield from product(sources, targets)


def _with_spaces_as_tabs(table: Table, rows: list[Row], notes: Notes) -> list[Row]:
    """Among tabs and single words, `door Tür` is a pair. Among phrases or at the top, it may not be."""
    full = [row for row in rows if len(row.cells) > 1]
    if not full or any(" " in cell for row in full for cell in row.cells):
        return rows
    mended = []
    for row in rows:
        if len(row.cells) == 1 and row.cells[0].count(" ") == 1 and row.number > full[0].number:
            notes.add("split at a space for want of a tab", table.place(row))
            row = Row(row.number, row.cells[0].split())
        mended.append(row)
    return mended


def _refuse_phrases(table: Table, rows: list[Row], columns: int) -> None:
    """Where a space separates the sides, a third field can only be a score that every line has."""
    if all(len(row.cells) == 3 and not row.cells[2].strip("0123456789.-e") for row in rows):
        return
    for row in rows:
        if len(row.cells) > columns:
            raise RarelexError(
                f"{table.name}, {table.place(row)}: {quoted(' '.join(row.cells))} has {len(row.cells)} "
                "words, so the translation could start at any. Put a tab between the two sides of every line."
            )
