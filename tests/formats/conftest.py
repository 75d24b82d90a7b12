import io
import warnings
import zipfile

import openpyxl
import pytest

from rarelex.core import RarelexWarning


@pytest.fixture(autouse=True)
def no_unexpected_warning():
    with warnings.catch_warnings():
        warnings.simplefilter("error", RarelexWarning)
        yield


@pytest.fixture
def file(tmp_path):
    def write(name, content):
        path = tmp_path / "mes données" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def archive(file):
    def write(name, members):
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as opened:
            for member, content in members.items():
                opened.writestr(member, content)
        return file(name, packed.getvalue())

    return write


@pytest.fixture
def workbook(file):
    def write(*sheets):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for rows in sheets:
            sheet = book.create_sheet()
            for row in rows:
                sheet.append(row)
        book.save(path := file("book.xlsx", b""))
        return path

    return write


@pytest.fixture
def edited_workbook(workbook, archive):
    """A workbook of two pairs, with a piece of its worksheet's XML replaced."""

    def write(old, new):
        with zipfile.ZipFile(workbook([["house", "Haus"], ["tree", "Baum"]])) as book:
            parts = {name: book.read(name) for name in book.namelist()}
        assert old in parts["xl/worksheets/sheet1.xml"]
        parts["xl/worksheets/sheet1.xml"] = parts["xl/worksheets/sheet1.xml"].replace(old, new)
        return archive("edited.xlsx", parts)

    return write
