"""Rows of text cells, whatever file they came from."""

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from rarelex.core import RarelexError
from rarelex.formats.limits import MAX_WORD
from rarelex.formats.notes import Notes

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
    """Empty rows are left out. `separator` is empty for a worksheet."""

    name: str
    rows: list[Row]
    separator: str = ""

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
            if len(term) > MAX_WORD:
                raise RarelexError(
                    f"{self.name}, {self.place(row)}: a term of {len(term):,} characters, but the limit is "
                    f"{MAX_WORD:,}. Is this the right file?"
                )
            if term:
                terms.append(term)
        return terms


def tidy(text: str) -> str:
    """NFC with single spaces, and without the invisible marks that copying and pasting leave."""
    if not text.isprintable():
        text = text.translate(_INVISIBLE)
    return " ".join(unicodedata.normalize("NFC", text).split())
