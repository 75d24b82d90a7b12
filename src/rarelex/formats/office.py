"""XLSX and DOCX files, which are zip archives of XML: our limits, and the cells of a workbook."""

import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any

from rarelex.data import RarelexError
from rarelex.formats.limits import MAX_COLUMNS, MAX_DOCUMENT, MAX_SHEET_ROWS, check_expansion, in_units
from rarelex.formats.sources import Source
from rarelex.formats.table import Row, Table, tidy


@contextmanager
def open_office(source: Source, wanted: str) -> Iterator[io.BytesIO]:
    """The file, checked against the limits. Libraries fail on a damaged one in any way, so all is caught."""
    content = source.whole()
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            check_expansion(source.name, len(content), sum(part.file_size for part in archive.filelist))
            parts = [part for part in archive.filelist if part.filename.endswith((".xml", ".rels"))]
            if sum(part.file_size for part in parts) > MAX_DOCUMENT:
                raise RarelexError(
                    f"{source.name} has over {in_units(MAX_DOCUMENT)} of XML, the limit. Split it."
                )
            for part in parts:
                _refuse_entities(source.name, archive.open(part))
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # About styles and extensions, which we do not read.
            yield io.BytesIO(content)
    except RarelexError:
        raise
    except Exception as error:
        raise RarelexError(f"{source.name} is damaged, or is not {wanted} ({error!r:.100}).") from None


def read_workbook(source: Source) -> list[Table]:
    """The visible worksheets that hold anything. A formula gives the value that it last showed."""
    import openpyxl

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
                texts.append(tidy(cell.value or ""))
            else:
                # What was typed cannot be told from a date (1-10, or mar 3) or from an error (=cmd).
                texts.append(str(cell.value) if cell.data_type in "bn" else "")
                converted.add(column)
        if any(texts) or converted:
            yield Row(number, texts, frozenset(converted))


def _refuse_entities(name: str, part: Any) -> None:
    """Entities are declared before the first element, so there is no need to parse further."""
    from defusedxml import DefusedXmlException, ElementTree

    try:
        with part, suppress(ElementTree.ParseError):
            next(ElementTree.iterparse(part, ["start"]), None)
    except DefusedXmlException:
        raise RarelexError(
            f"{name} declares XML entities, which are never expanded. Save it afresh."
        ) from None
