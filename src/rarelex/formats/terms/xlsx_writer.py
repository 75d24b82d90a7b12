"""A workbook of one table, in which text stays text: `=cmd` is no formula, and `1-10` no date."""

import io
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from xlsxwriter import Workbook
from xlsxwriter.format import Format
from xlsxwriter.worksheet import Worksheet

from rarelex.core import RarelexError
from rarelex.formats.limits import MAX_SHEET_ROWS

Cell = str | float | None

_TEXT = "@"
_MOST_LINES = 6
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_HEADER = {"bold": True, "font_color": "white", "bg_color": "#2F4858", "valign": "top", "text_wrap": True}
_BODY = {"valign": "top", "text_wrap": True, "bottom": 1, "bottom_color": "#D9D9D9"}


class Heading(NamedTuple):
    label: str
    width: int
    number_format: str = _TEXT
    hidden: bool = False
    colour: str = "black"


def as_xlsx(
    title: str,
    headings: Sequence[Heading],
    rows: Sequence[Sequence[Cell]],
    finish: Callable[[Workbook, Worksheet], None] = lambda workbook, sheet: None,
) -> bytes:
    """Built in memory, so that only the caller's one write can meet a full disk."""
    if len(rows) >= MAX_SHEET_ROWS:
        raise RarelexError(f"{len(rows):,} rows are more than a worksheet holds. Write CSV or TBX.")
    content = io.BytesIO()
    workbook = Workbook(content, {"in_memory": True})
    sheet = workbook.add_worksheet(title)
    for column, heading in enumerate(headings):
        _fill_column(workbook, sheet, column, heading, [row[column] for row in rows])
    sheet.set_row(0, 32)
    for number, row in enumerate(rows, 1):  # Not every program fits a row to its wrapped text.
        sheet.set_row(number, 15 * min(max(map(_lines, row, headings)), _MOST_LINES) + 3)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, len(rows), len(headings) - 1)
    sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
    finish(workbook, sheet)
    workbook.close()
    return content.getvalue()


def _fill_column(
    workbook: Workbook, sheet: Worksheet, column: int, heading: Heading, cells: list[Cell]
) -> None:
    # On the column as a whole, so that what is typed in a new row stays text too.
    typed = {"num_format": heading.number_format}
    sheet.set_column(column, column, heading.width, workbook.add_format(typed), {"hidden": heading.hidden})
    placed = {"align": "left", "indent": 1} if heading.number_format == _TEXT else {"align": "center"}
    _write(sheet, 0, column, heading.label, workbook.add_format(_HEADER | placed))
    style = workbook.add_format(_BODY | typed | placed | {"font_color": heading.colour})
    for row, cell in enumerate(cells, 1):
        _write(sheet, row, column, cell, style)


def _write(sheet: Worksheet, row: int, column: int, cell: Cell, style: Format) -> None:
    if cell is None or cell == "":
        sheet.write_blank(row, column, None, style)
    elif not isinstance(cell, str):
        sheet.write_number(row, column, cell, style)
    elif (text := _NOT_XML.sub(" ", cell)).startswith("<r>"):
        # XlsxWriter would take it for its own markup, and write it unescaped.
        sheet.write_rich_string(row, column, text[0], text[1], text[2:], style)
    else:
        sheet.write_string(row, column, text, style)


def _lines(cell: Cell, heading: Heading) -> int:
    if not isinstance(cell, str) or heading.hidden:
        return 1
    wide = (
        sum(letter >= "\u2e80" for letter in cell) if not cell.isascii() else 0
    )  # Chinese, Japanese, Korean.
    return 1 + (len(cell) + wide) // (heading.width - 2)
