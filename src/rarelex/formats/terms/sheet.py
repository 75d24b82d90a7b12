"""The workbook that a terminologist reviews."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from openpyxl import Workbook
from openpyxl.formatting.rule import Rule
from openpyxl.styles import Alignment, Border, Font, NamedStyle, PatternFill, Side
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from rarelex.core import Entry
from rarelex.formats.terms.review import ACCEPT, OFFERED, TERM, TRANSLATION

_TEXT = "@"
_MAX_LINES = 6
_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_HOW_TO = (
    "How to review",
    "Right translation: choose yes in the accept column.",
    "Wrong translation: choose no. That pair will not be offered again.",
    "If you know the right one, type it over the translation, and it counts as accepted. "
    "Put a semicolon between several.",
    "Not sure: leave the row alone. You need not finish the sheet.",
    "You may sort, filter, move columns, and add rows or columns of your own. Keep the column names, "
    "and the hidden column “offered”, which shows what you corrected.",
    "Confidence is the estimated chance that the translation is right. The counts say how often each side "
    "occurs in the texts.",
    "When you are done, save the file and run: rarelex review SHEET --model MODEL --out GLOSSARY",
)


class _Column(NamedTuple):
    label: str
    width: int
    value: Callable[[Entry], str | float | None]
    number_format: str = _TEXT


_REQUIRED = (
    _Column(TERM, 26, lambda entry: entry.term),
    _Column(TRANSLATION, 30, lambda entry: entry.translation),
    _Column(ACCEPT, 10, lambda entry: None),
    # Not last, where a sort by hand would leave a hidden column out.
    _Column(OFFERED, 30, lambda entry: entry.translation),
    _Column("confidence", 14, lambda entry: entry.confidence, "0%"),
    _Column("alternatives", 36, lambda entry: "; ".join(entry.alternatives)),
)
_OPTIONAL = (
    _Column("status", 14, lambda entry: entry.status),
    _Column("remark", 36, lambda entry: entry.note),
    _Column("other forms", 20, lambda entry: "; ".join(entry.forms)),
    _Column("source count", 11, lambda entry: entry.source_count, "#,##0"),
    _Column("target count", 11, lambda entry: entry.target_count, "#,##0"),
    _Column("source example", 60, lambda entry: entry.source_example),
    _Column("target example", 60, lambda entry: entry.target_example),
)


def save_sheet(entries: Sequence[Entry], path: Path) -> None:
    columns = [*_REQUIRED, *(column for column in _OPTIONAL if any(map(column.value, entries)))]
    workbook = Workbook()
    sheet = workbook.worksheets[0]
    sheet.title = "Review"
    for index, column in enumerate(columns, 1):
        _fill_column(sheet, index, column, entries)
    texts = [column for column in columns if column.number_format == _TEXT]
    for row, entry in enumerate(entries, 2):  # Not every program fits a row to its wrapped text.
        lines = max(1 + len(str(column.value(entry) or "")) // (column.width - 2) for column in texts)
        sheet.row_dimensions[row].height = 15 * min(lines, _MAX_LINES) + 3
    last = len(entries) + 1
    sheet.row_dimensions[1].height = 32
    sheet.freeze_panes = "C2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(columns))}{last}"
    _offer_verdicts(sheet, max(last, 2))
    _explain(workbook.create_sheet("How to review"))
    with path.open("wb") as file:
        workbook.save(file)


def _fill_column(sheet: Worksheet, index: int, column: _Column, entries: Sequence[Entry]) -> None:
    layout = sheet.column_dimensions[get_column_letter(index)]
    layout.width, layout.hidden = column.width, column.label == OFFERED
    layout.number_format = column.number_format  # So that what is typed in a new row stays text too.
    header = sheet.cell(1, index, column.label)
    header.font, header.fill = (
        Font(name="Calibri", size=11, bold=True, color="FFFFFF"),
        PatternFill("solid", "2F4858"),
    )
    header.alignment = Alignment(vertical="top", wrap_text=True)
    style = NamedStyle(
        column.label,
        font=Font(name="Calibri", size=11),
        border=Border(bottom=Side("thin", color="D9D9D9")),
        alignment=Alignment("left" if column.number_format == _TEXT else "center", "top", wrap_text=True),
        number_format=column.number_format,
    )
    for row, entry in enumerate(entries, 2):
        cell, value = sheet.cell(row, index), column.value(entry)
        if isinstance(value, str) and value:
            cell.value = _NOT_XML.sub(" ", value)
            cell.data_type = "s"  # Or =cmd would be a formula.
        elif value != "":
            cell.value = value
        cell.style = style


def _offer_verdicts(sheet: Worksheet, last: int) -> None:
    """A drop-down in the accept column, and colours that show how each row will be read."""
    choice = DataValidation(type="list", formula1='"yes,no"', allow_blank=True)
    choice.add(f"C2:C{last}")
    sheet.add_data_validation(choice)
    for condition, colour in (
        ('AND($B2<>"",OR($C2="yes",NOT(EXACT($B2,$D2))))', "D5EBD3"),
        ('OR($C2="no",$B2="")', "F6D9D5"),
    ):
        style = DifferentialStyle(fill=PatternFill(bgColor=colour))
        sheet.conditional_formatting.add(f"A2:C{last}", Rule("expression", formula=[condition], dxf=style))


def _explain(sheet: Worksheet) -> None:
    sheet.column_dimensions["A"].width = 100
    sheet.sheet_view.showGridLines = False
    for row, line in enumerate(_HOW_TO, 1):
        sheet.cell(row, 1, line).alignment = Alignment(vertical="top", wrap_text=True)
        sheet.row_dimensions[row].height = 15 * (1 + len(line) // 110) + 8
    sheet["A1"].font = Font(name="Calibri", bold=True, size=14)
