"""Lists of words or phrases."""

from rarelex.core import RarelexError
from rarelex.formats.bilingual.files import is_bilingual
from rarelex.formats.kinds import OFFICE
from rarelex.formats.notes import Notes
from rarelex.formats.sources import PathLike, open_source
from rarelex.formats.terms.columns import word_columns
from rarelex.formats.terms.dictionaries import choose_tables, glossary_of
from rarelex.formats.terms.headers import TOP, find_header, header_at, opens_table
from rarelex.formats.terms.labels import TERM
from rarelex.formats.terms.table import Table
from rarelex.formats.terms.tables import tables_of, text_of
from rarelex.formats.terms.termbases import termbase_kind

_WANTED = "a list of words"


def read_words(path: PathLike, *, encoding: str | None = None) -> list[str]:
    """A word or phrase a line, or the source side of a table or termbase: each once, in order."""
    with open_source(path) as source:
        if termbase_kind(source) or is_bilingual(source):
            return list(dict.fromkeys(glossary_of(source, encoding, None, None).pairs.sources))
        is_sheet = source.kind is OFFICE or source.suffix in (".csv", ".tsv")
        text = text_of(source, encoding, _WANTED)
        tables = choose_tables(tables_of(source, text, "\t,;|" if is_sheet else "\t", _WANTED))
    words = [word for table in tables for word in _words(table, is_sheet)]
    if not words:
        raise RarelexError(f"{tables[0].name} holds a header, but no words.")
    return list(dict.fromkeys(words))


def _words(table: Table, is_sheet: bool) -> list[str]:
    notes = Notes(table.name)
    start, column = _find_column(table, is_sheet, notes)
    words = []
    for row in table.rows[start:]:
        words += table.terms(row, [column], notes)
        if column not in row.filled:
            notes.add("skipped for having no word in its column", table.place(row))
    notes.report()
    return words


def _find_column(table: Table, is_sheet: bool, notes: Notes) -> tuple[int, int]:
    """Where the words start, and their column. In a spreadsheet, one label such as Term makes a header."""
    found = find_header(table, None, notes)
    tops = (index for index in range(len(table.rows[:TOP]) * is_sheet) if opens_table(table, index))
    for header in [found] if found else (header_at(table, index, None) for index in tops):
        labels = {c: label for c, label in enumerate(header.labels) if label.heads_terms}
        named = [c for c in labels if found or len(header.cells[c]) > 2]
        if fitting := [c for c in named if labels[c].role in ("", TERM, "source")]:
            if len(table.rows[header.start - 1].filled) == 1:  # These could have been the first words.
                for row in table.rows[: header.start]:
                    notes.add("taken for a header", table.place(row))
            return header.start, fitting[0]
    return found.start if found else 0, next(iter(word_columns(table.rows)), 0)
