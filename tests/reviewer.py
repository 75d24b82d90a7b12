"""Awkward terms, and what people do to a sheet, done with another library than the one that wrote it."""

import openpyxl

from rarelex.core import Entry

ENTRIES = [
    Entry(
        "file system",
        "Dateisystem",
        0.93,
        ("Dateisysteme", "System"),
        ("file systems",),
        12,
        7,
        "=A\x0b1",
        "B",
    ),
    Entry("=cmd", "+Befehl", 0.5),
    Entry("1-10", "TRUE"),
    Entry('5" <disk>, & more', "Tür: Tor", 0.1),
    Entry("mouse", "Mäuse", 0.4),
]
PAIRS = [(entry.term, entry.translation) for entry in ENTRIES]


def rows_of(path):
    return [list(row) for row in openpyxl.load_workbook(path).active.values]


def pairs_of(path):
    return [tuple(row[:2]) for row in rows_of(path)[1:]]


def edit(path, **cells):
    """Cells are named as in C2, or as in note_2."""
    book = openpyxl.load_workbook(path)
    columns = {str(cell.value).replace(" ", "_"): cell.column_letter for cell in book.active[1]}
    for name, value in cells.items():
        label, _, row = name.rpartition("_")
        book.active[columns[label] + row if label else name] = value
    book.save(path)
    return path


def rewrite(path, rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
        for cell in book.active[book.active.max_row]:
            cell.data_type = "s" if isinstance(cell.value, str) else cell.data_type
    book.save(path)
    return path


def sort(path, columns, rows=slice(1, None)):
    """Sort these columns of these rows by the first of them, and leave the other cells where they are."""
    table = rows_of(path)
    ordered = sorted((row[columns] for row in table[rows]), key=lambda cells: str(cells[0]))
    for row, cells in zip(table[rows], ordered, strict=True):
        row[columns] = cells
    return rewrite(path, table)


def clear(path, *labels):
    header, *rows = rows_of(path)
    cleared = [
        [None if label in labels else cell for label, cell in zip(header, row, strict=True)] for row in rows
    ]
    return rewrite(path, [header, *cleared])


def delete(path, *labels):
    table = rows_of(path)
    return rewrite(
        path,
        [[cell for label, cell in zip(table[0], row, strict=True) if label not in labels] for row in table],
    )
