"""Dictionaries, word lists and reviewed sheets, from any of the table formats or from TBX."""

from collections.abc import Iterator
from itertools import product

from rarelex.data import Dictionary, RarelexError, Review, warn
from rarelex.formats.delimited import read_delimited
from rarelex.formats.headers import Layout, find_header, find_word_column, text_columns
from rarelex.formats.kinds import OFFICE
from rarelex.formats.languages import Languages, check_languages
from rarelex.formats.notes import Notes, quoted
from rarelex.formats.office import read_workbook
from rarelex.formats.review import find_review
from rarelex.formats.sources import PathLike, Source, open_source
from rarelex.formats.table import Table
from rarelex.formats.tbx import is_tbx, read_tbx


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
        first = table.rows[0]
        raise RarelexError(
            f"{table.name} holds no pairs: {table.place(first)} is {quoted(' '.join(first.cells))}. "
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
        notes.add("taken for a header", table.place(table.rows[start - 1]))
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
        tables = [read_delimited(source.name, source.text(encoding), source.suffix == ".csv", separators)]
    if not any(table.rows for table in tables):
        raise RarelexError(f"{source.name} is empty, but {wanted} is expected.")
    return tables


def _choose(tables: list[Table]) -> Table:
    """Of several worksheets, the one with the most rows of two cells: the others are often notes."""
    chosen = max(tables, key=lambda table: (sum(len(row.filled) > 1 for row in table.rows), len(table.rows)))
    if len(tables) > 1:
        warn(
            f"Only {chosen.name} was read, the largest of {len(tables)}. Save any other as a file of its own."
        )
    return chosen


def _pairs(table: Table, languages: Languages | None, notes: Notes) -> Iterator[tuple[str, str]]:
    columns = text_columns(table)
    layout = find_header(table, languages, notes) or Layout(0, columns[:1], columns[1:2])
    header = table.rows[layout.start - 1].cells if layout.start else None
    for row in table.rows[: max(layout.start - 1, 0)]:
        if len(row.filled) > 1 and table.separator != " ":
            notes.add("skipped above the header", table.place(row))
    for row in table.rows[layout.start :]:
        sources, targets = (table.terms(row, side, notes) for side in (layout.sources, layout.targets))
        if table.separator == " " and any(cell.strip("0123456789.-e") for cell in row.cells[2:]):
            raise RarelexError(
                f"{table.name}, {table.place(row)}: {quoted(' '.join(row.cells))} has {len(row.cells)} words, so "
                "it is not clear where the translation starts. Put a tab between the two sides of every line."
            )
        if not sources or not targets:
            notes.add("skipped for lacking a term or its translation", table.place(row))
        elif row.cells != header:
            yield from product(sources, targets)
