"""The cells of an XLSX workbook."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from rarelex.core import RarelexError
from rarelex.formats.limits import MAX_COLUMNS, MAX_SHEET_ROWS
from rarelex.formats.office import open_office
from rarelex.formats.sources import Source
from rarelex.formats.terms.table import Row, Table, tidy


def read_workbook(source: Source) -> list[Table]:
    """The visible worksheets that hold anything. A formula gives the value that it last showed."""
    tables = []
    with open_office(source, "an XLSX workbook") as file:
        for sheet in openpyxl.load_workbook(
            file, read_only=True, data_only=True, keep_links=False
        ).worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # Some programs state too few rows.
                name = f"{source.name}, sheet {sheet.title!r}"
                rows = sheet.iter_rows()
                tables.append(Table(name, list(_rows(islice(rows, MAX_SHEET_ROWS)))))
                if next(rows, None) is not None:
                    raise RarelexError(f"{name} has over {MAX_SHEET_ROWS:,} rows, which is the limit.")
    return [table for table in tables if table.rows]


def _rows(rows: Iterable[Any]) -> Iterator[Row]:
    for number, cells in enumerate(rows, 1):
        if not cells:
            continue
        texts, converted = [], set()
        for column, cell in enumerate(cells[:MAX_COLUMNS]):
            if cell.value is None or cell.data_type == "s":
                texts.append(_text(cell.value or ""))
            else:
                # What was typed cannot be told from a date (1-10, or mar 3) or from an error (=cmd).
                texts.append(str(cell.value) if cell.data_type in "bn" else "")
                converted.add(column)
        if any(texts) or converted:
            yield Row(number, texts, frozenset(converted))


def _text(value: str) -> str:
    """Excel writes a character that XML cannot hold as _x000D_, by its UTF-16 units."""
    if "_x" in value:
        value = unescape(value).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return tidy(value)
