"""Which row of a table is its header: the first that names two sides, as no real pair does."""

from collections.abc import Sequence
from typing import NamedTuple

from rarelex.core.verdicts import SOURCE, TARGET
from rarelex.formats.notes import Notes
from rarelex.formats.terms.fields import meaning
from rarelex.formats.terms.labels import TERM, TRANSLATION, Label, read_label
from rarelex.formats.terms.languages import Languages, is_widely_written, primary
from rarelex.formats.terms.table import Row, Table

# A header lies among this many rows that are not empty.
TOP = 12
# In this order, since beside a term and its translation, "source" says where they were found.
_ROLE_PAIRS = ((SOURCE, TARGET), (TERM, TRANSLATION), (SOURCE, TRANSLATION), (TERM, TARGET))


class Header(NamedTuple):
    """The entries start at `table.rows[start]`."""

    start: int
    cells: list[str]
    labels: list[Label]


def header_at(table: Table, index: int, languages: Languages | None) -> Header:
    cells = table.rows[index].cells
    expected = {primary(code) for code in languages or ()}
    lower = {cell.lower() for cell in cells if len(cell) <= 3}
    if "eng" in lower or (len(cells) == 2 and "en" in lower):  # Beside these, deu and id are codes too.
        expected |= {code for code in map(primary, lower) if len(code) == 2}
    return Header(index + 1, cells, [read_label(cell, expected) for cell in cells])


def find_header(table: Table, languages: Languages | None, notes: Notes) -> Header | None:
    if table.headed:
        return header_at(table, 0, languages)
    for index, row in enumerate(table.rows[:TOP]):
        header = header_at(table, index, languages)
        terms = {column: label for column, label in enumerate(header.labels) if label.heads_terms}
        tags = {label.language.lower() for label in terms.values()} - {""}
        is_described = any(meaning(label.field) for label in header.labels)
        has_role = any(not label.language for label in terms.values())
        names_sides = len(tags) > 1 or role_pair(list(terms.values()))
        if not opens_table(table, index):
            if names_sides and all(len(row.cells[column]) > 3 for column in terms):
                return header
        elif names_sides and not (is_described or has_role) and all(len(row.cells[c]) == 2 for c in terms):
            if _are_codes(table, row, tags, languages, notes):
                return header
        elif names_sides or (tags and has_role) or (terms and is_described):
            return header
    return None


def requested_header(
    table: Table, columns: Sequence[str | int], languages: Languages | None
) -> Header | None:
    """The row with the names asked for. Given numbers, one known name such as Definition is enough."""
    names = {str(asked).strip().casefold() for asked in columns if not str(asked).isdigit()}
    for index, row in enumerate(table.rows[:TOP]):
        if names and names <= {cell.casefold() for cell in row.cells}:
            return header_at(table, index, languages)
    top = header_at(table, 0, languages)
    has_name = len(top.cells) > 2 and any(meaning(label.field) or label.heads_terms for label in top.labels)
    return find_header(table, languages, Notes(table.name)) or (top if has_name else None)


def role_pair(labels: list[Label]) -> tuple[str, str] | None:
    roles = {label.role for label in labels}
    return next((pair for pair in _ROLE_PAIRS if roles.issuperset(pair)), None)


def opens_table(table: Table, index: int) -> bool:
    """Whether the row is wider than all above it, or follows a short title and an empty row."""
    row, above = table.rows[index], table.rows[:index]
    if all(len(other.filled) < len(row.filled) for other in above):
        return True
    return above[-1].number == index <= 3 and row.number > index + 1


def _are_codes(table: Table, row: Row, tags: set[str], languages: Languages | None, notes: Notes) -> bool:
    """Two-letter codes are also words, as in the English and German pair `it es`. Hardly so with `en`."""
    if "en" in tags or len(tags) > 2:
        return True
    if languages:
        return set(map(primary, tags)) == set(map(primary, languages))
    if is_header := all(map(is_widely_written, tags)):
        notes.add(f"taken for a header of language codes, {' '.join(row.cells)}", table.place(row))
    return is_header
