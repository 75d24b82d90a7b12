"""Which rows of a table are its title and header, and which columns hold the terms."""

import re
from collections import Counter
from typing import NamedTuple

from rarelex.formats.notes import Notes
from rarelex.formats.terms.languages import CODES, NAMES, Languages, as_tag, choose_sides, primary
from rarelex.formats.terms.table import Row, Table

# A header lies among this many rows that are not empty.
TOP = 12
_SAMPLE = 1000
_NUMBER = re.compile(r"[-+]?\d[\d.,]*(e[-+]?\d+|%)?")

_ROLES = {
    "source": {"source", "src", "original"},
    "target": {"target", "tgt", "trg"},
    "translation": {"translation", "translations", "translated"},
    "term": {"term", "terms", "word", "words", "phrase", "text", "lemma", "headword"},
}
_ROLE_WORDS = set[str]().union(*_ROLES.values())
# In this order, since beside a term and its translation, "source" says where they were found.
_SIDES = (("source", "target"), ("term", "translation"), ("source", "translation"), ("term", "target"))


class Layout(NamedTuple):
    """The pairs start at `table.rows[start]`. A side may have several columns, of synonyms."""

    start: int
    sources: list[int]
    targets: list[int]


def find_header(table: Table, languages: Languages | None, notes: Notes) -> Layout | None:
    """A header names the source and the target, or two different languages: no real pair does either."""
    named = {primary(as_tag(code)) for code in languages or ()}
    codes = CODES | named
    for index, row in enumerate(table.rows[:TOP]):
        tags = {column: tag for column, cell in enumerate(row.cells) if (tag := _language(cell, codes))}
        roles = [_role(cell) for cell in row.cells]
        for source, target in () if languages and len(set(tags.values())) > 1 else _SIDES:
            if source in roles and target in roles:
                return Layout(index + 1, [roles.index(source)], [roles.index(target)])
        if len(set(tags.values())) < 2 or not _names_languages(table, index, tags):
            continue
        if _could_be_words(row, tags) and set(tags.values()) != named:
            if languages:
                continue
            notes.add(f"taken for a header of language codes, {' '.join(tags.values())}", table.place(row))
        sides = choose_sides(table.name, list(tags.values()), languages)
        return Layout(index + 1, *([column for column in tags if tags[column] in side] for side in sides))
    return None


def find_word_column(table: Table) -> tuple[int, int] | None:
    """Where a list of words starts below its header, and its column."""
    for index, row in enumerate(table.rows[:TOP]):
        if _opens_table(table, index):
            roles = [
                "term" if len(cell) > 2 and _language(cell, CODES) else _role(cell) for cell in row.cells
            ]
            for role in ("term", "source"):
                if role in roles:
                    return index + 1, roles.index(role)
    return None


def text_columns(table: Table) -> list[int]:
    """The columns that many rows fill, less those that only number or score the rows."""
    cells = [(column, row.cells[column]) for row in table.rows[:_SAMPLE] for column in row.filled]
    filled = Counter(column for column, _ in cells)
    numeric = Counter(column for column, cell in cells if _NUMBER.fullmatch(cell))
    columns = sorted(column for column in filled if 10 * filled[column] >= max(filled.values()))
    return [column for column in columns if 3 * numeric[column] <= 2 * filled[column]] or columns


def _names_languages(table: Table, index: int, tags: dict[int, str]) -> bool:
    row = table.rows[index]
    others = [other for other in table.rows[:TOP] if other.cells != row.cells]
    if row.filled[0] not in tags and any(other.cell(c) == row.cells[c] for other in others for c in tags):
        return False  # Every row names its languages, as in hello,hallo,EN,DE.
    return _opens_table(table, index) or all(len(row.cells[column]) > 2 for column in tags)


def _could_be_words(row: Row, tags: dict[int, str]) -> bool:
    """Two-letter codes are also words, as in the English and German pair `it es`. Hardly so with `en`."""
    return len(row.filled) == 2 and len("".join(row.cells)) == 4 and "en" not in tags.values()


def _opens_table(table: Table, index: int) -> bool:
    """Whether the row is wider than all above it, or follows a short title and an empty row."""
    row, above = table.rows[index], table.rows[:index]
    if all(len(other.filled) < len(row.filled) for other in above):
        return True
    return above[-1].number == index <= 3 and row.number > index + 1


def _words(label: str) -> set[str]:
    return set(re.findall(r"[^\s_()\[\]:/*-]+", label.lower()))


def _role(label: str) -> str | None:
    words = _words(label) - NAMES.keys() - CODES
    return next((role for role, own in _ROLES.items() if words & own and words <= own | _ROLES["term"]), None)


def _language(label: str, codes: set[str]) -> str | None:
    """The tag in "en", "en_US", "English", "English (UK)" or "Term (EN)"."""
    regional = re.fullmatch(r"([a-zA-Z]{2})[-_]([a-zA-Z]{2}|Han[st]|Latn|Cyrl)", label)
    if regional and (regional[1].lower() in codes or (regional[1].islower() and not regional[2].islower())):
        return as_tag(label)
    for text in (label, label.partition("(")[0]):
        named = {NAMES.get(word, word) for word in _words(text) - _ROLE_WORDS}
        if len(named) == 1 and named <= codes | {NAMES.get(text.strip().lower())}:
            return named.pop()
    return None
