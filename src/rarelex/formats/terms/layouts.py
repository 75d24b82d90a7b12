"""What each column of a glossary's table is for."""

import re
from collections import Counter
from typing import NamedTuple

from rarelex.core import RarelexError
from rarelex.core.verdicts import SOURCE, TARGET
from rarelex.formats.notes import Notes
from rarelex.formats.terms.columns import Choice, Columns, as_sides, by_count, by_header, by_request
from rarelex.formats.terms.concepts import Sides
from rarelex.formats.terms.fields import meaning, status_named
from rarelex.formats.terms.headers import Header, find_header, requested_header
from rarelex.formats.terms.languages import Languages, tag_of
from rarelex.formats.terms.table import SAMPLE, Row, Table

_OF_LANGUAGES = re.compile("lang|locale|code", re.IGNORECASE)


class Field(NamedTuple):
    """It describes the terms in the column `owner`, or all those of a `language`, or else the whole row."""

    name: str
    language: str = ""
    owner: int | None = None


class Layout(NamedTuple):
    """`terms` and `sides` are those of a `Choice`.

    `tags` are columns in which each row names its own languages: one if it holds a single term (IATE), two
    if it holds a pair (DeepL).
    """

    header: Header | None
    terms: dict[int, str]
    sides: Sides
    fields: dict[int, Field]
    tags: list[int]

    def uses(self) -> list[tuple[str, str]]:
        """Each column's header, or else its number, and what is made of it."""
        names = {column: cell for column, cell in enumerate(self.header.cells if self.header else ()) if cell}
        uses = dict.fromkeys(names, "empty") | dict.fromkeys(self.tags, "language")
        uses |= {column: meaning(field.name) or "other" for column, field in self.fields.items()}
        sides = dict.fromkeys(self.sides[0], SOURCE) | dict.fromkeys(self.sides[1], TARGET)
        for column, key in self.terms.items():
            uses[column] = "term" if len(self.tags) == 1 else sides.get(key, "other language")
        return [(names.get(column, str(column + 1)), uses[column]) for column in sorted(uses)]


def lay_out(table: Table, languages: Languages | None, columns: Columns | None, notes: Notes) -> Layout:
    header = requested_header(table, columns, languages) if columns else find_header(table, languages, notes)
    if header is None or _is_entry(table, header):
        return _without_header(table, columns, notes)
    rows = table.rows[header.start :]
    if not rows:
        raise RarelexError(f"{table.name} holds a header, but no entries.")
    named = [column for column in range(len(header.cells)) if any(row.cell(column) for row in rows)]
    tags = [c for c in named if _OF_LANGUAGES.search(header.cells[c]) and _holds_languages(rows, c)]
    tags.sort(key=lambda column: header.labels[column].role == TARGET)
    candidates = [column for column in named if header.labels[column].heads_terms and column not in tags]
    is_one_term = len(tags) == len(candidates) == 1 and not columns
    if columns:
        choice = by_request(table, header, columns)
    elif is_one_term:
        choice = as_sides(None, candidates, [])
    elif table.headed and not candidates:
        choice = by_count(table, header, rows, notes)
    else:
        choice = by_header(table, header, candidates, languages)
    tags = tags if is_one_term or (len(tags) == 2 and not columns) else []
    others = [column for column in named if column not in choice.terms and column not in tags]
    return Layout(header, *choice, _fields(header, others, choice), tags)


def _without_header(table: Table, columns: Columns | None, notes: Notes) -> Layout:
    """Of the further columns, only languages and a status explain themselves."""
    rows, width = table.rows, table.width
    tags = [column for column in range(width) if _holds_languages(rows, column)] if width > 2 else []
    tags = tags if len(tags) == 2 and not columns else []
    choice = by_request(table, None, columns) if columns else by_count(table, None, rows, notes, tags)
    others = (column for column in range(width) if column not in choice.terms)
    flagged = [column for column in others if any(map(status_named, {row.cell(column) for row in rows}))]
    return Layout(None, *choice, dict.fromkeys(flagged, Field("status")), tags)


def _is_entry(table: Table, header: Header) -> bool:
    """Every row may name its languages, as in DeepL's `house,Haus,EN,DE`."""
    named = [column for column, label in enumerate(header.labels) if label.heads_terms]
    rows = table.rows[header.start - 1 :]
    return len(header.cells) > len(named) == 2 and all(_holds_languages(rows, column) for column in named)


def _holds_languages(rows: list[Row], column: int) -> bool:
    cells = [row.cell(column) for row in rows[:SAMPLE] if len(row.filled) > 1]
    return 4 * sum(bool(tag_of(cell)) for cell in cells) > 3 * len(cells)


def _fields(header: Header, columns: list[int], choice: Choice) -> dict[int, Field]:
    """A name that several columns share, as memoQ's Term_Info, belongs each time to the term before it."""
    terms, (sources, targets) = choice
    keys = {key.lower(): key for key in terms.values()} | {SOURCE: min(sources), TARGET: min(targets)}
    repeats, fields = Counter(header.cells), {}
    for column in filter(header.cells.__getitem__, columns):
        cell, label = header.cells[column], header.labels[column]
        language = keys.get(label.language.lower() or label.role, "") if label.field else ""
        owners = [c for c in terms if c < column and repeats[cell] > 1 and language in ("", terms[c])]
        name = label.field if language else cell
        fields[column] = Field(name, terms[max(owners)], max(owners)) if owners else Field(name, language)
    return fields
