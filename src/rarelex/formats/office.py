"""XLSX and DOCX files, which are zip archives of XML, within our limits."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO

from defusedxml import DefusedXmlException, ElementTree

from rarelex.core import RarelexError
from rarelex.formats.limits import MAX_DOCUMENT, check_expansion, in_units
from rarelex.formats.sources import Source

_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")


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
            if "_rels/.rels" in archive.namelist() and _STRICT.search(archive.read("_rels/.rels")):
                content = _transitional(archive, parts)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # About styles and extensions, which we do not read.
            yield io.BytesIO(content)
    except (RarelexError, MemoryError):
        raise
    except Exception as error:
        raise RarelexError(f"{source.name} is damaged, or is not {wanted} ({error!r:.100}).") from None


def _transitional(archive: zipfile.ZipFile, parts: list[zipfile.ZipInfo]) -> bytes:
    """The XML of a file saved as Strict (ISO 29500), under the usual namespaces that libraries know."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as copy:
        for part in parts:
            usual = _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", archive.read(part))
            copy.writestr(part.filename, usual)
    return packed.getvalue()


def _refuse_entities(name: str, part: IO[bytes]) -> None:
    """Entities are declared before the first element, so there is no need to parse further."""
    try:
        with part, suppress(ElementTree.ParseError):
            next(ElementTree.iterparse(part, ["start"]), None)
    except DefusedXmlException:
        raise RarelexError(
            f"{name} declares XML entities, which are never expanded. Save it afresh."
        ) from None
