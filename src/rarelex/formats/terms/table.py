"""Rows of text cells, whatever file they came from."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from rarelex.core import RarelexError
from rarelex.formats.notes import Notes

# The time to learn a pair's spelling grows faster than its length. No glossary service takes a longer term.
MAX_TERM = 1024
# How many rows show what a column holds.
SAMPLE = 1000

_NUMBER = re.compile(r"(confidence )?[-+]?\d[\d.,]*(e[-+]?\d+|%)?", re.IGNORECASE)
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u00ad\u200e\u200f\x1a"))


class Row(NamedTuple):
    """`converted` has the columns where a spreadsheet holds something other than text."""

    number: int
    cells: list[str]
    converted: frozenset[int] = frozenset()

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[int]:
        return [column for column, cell in enumerate(self.cells) if cell or column in self.converted]


class Table(NamedTuple):
    """Empty rows are left out. `separator` is empty for a worksheet. `headed`: row 1 must be a header."""

    name: str
    rows: list[Row]
    separator: str = ""
    headed: bool = False

    @property
    def width(self) -> int:
        return max((len(row.cells) for row in self.rows), default=0)

    def place(self, row: Row, column: int | None = None) -> str:
        if column is None:
            return f"{'line' if self.separator else 'row'} {row.number}"
        letters = (chr(64 + column // 26) if column >= 26 else "") + chr(65 + column % 26)
        return f"cell {letters}{row.number}"

    def terms(self, row: Row, columns: Iterable[int], notes: Notes) -> list[str]:
        """The cells that are not empty, with a note for each that a spreadsheet has changed."""
        terms = []
        for column in columns:
            term = row.cell(column)
            if column in row.converted:
                what = "read from a number or truth value" if term else "lost to a date or a formula error"
                notes.add(f"{what}: format such cells as text, and type them again", self.place(row, column))
            if len(term) > MAX_TERM:
                raise too_long(f"{self.name}, {self.place(row)}", term)
            if term:
                terms.append(term)
        return terms


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def too_long(where: str, term: str) -> RarelexError:
    return RarelexError(
        f"{where}: a term of {len(term):,} characters, but the limit is {MAX_TERM:,}. Shorten or remove it."
    )


def tidy(text: str) -> str:
    """NFC with single spaces, and without the invisible marks that copying and pasting leave."""
    if not text.isprintable():
        text = text.translate(_INVISIBLE)
    return " ".join(unicodedata.normalize("NFC", text).split())
