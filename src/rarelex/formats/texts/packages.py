"""OpenDocument and EPUB: zip archives of XML, whose first member says which they are."""

import posixpath
from collections.abc import Iterator
from urllib.parse import unquote
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from rarelex.formats.elements import Located, read_elements
from rarelex.formats.limits import MAX_DOCUMENT
from rarelex.formats.notes import Notes
from rarelex.formats.office import open_office
from rarelex.formats.sources import Source
from rarelex.formats.texts.markup import BREAK, read_html
from rarelex.formats.texts.paragraphs import bounded

_SPACES = {"s": " ", "tab": " ", "line-break": BREAK}
_NOT_PROSE = {
    *("annotation", "tracked-changes", "table-of-content", "note-citation", "ruby-text"),
    *("desc", "binary-data", "number", "object", "page-number"),
}
_LOCKS = "META-INF/encryption.xml"


def read_package(source: Source, notes: Notes) -> list[str]:
    with open_office(source, "an OpenDocument or EPUB file") as file, ZipFile(file) as archive:
        is_book = "META-INF/container.xml" in archive.namelist()
        return list((_book if is_book else _open_document)(source, archive, notes))


def _open_document(source: Source, archive: ZipFile, notes: Notes) -> Iterator[str]:
    if "META-INF/manifest.xml" in archive.namelist() and any(
        _elements(source, archive, "META-INF/manifest.xml", "encryption-data")
    ):
        notes.add("skipped as a document with a password. Save a copy without one", source.short_name)
        return
    for found in _elements(source, archive, "content.xml", "p", "h"):
        if _NOT_PROSE.isdisjoint(ancestor.tag for ancestor in found.ancestors):
            asides: list[str] = []
            for line in BREAK.join([_text(found.element, asides), *asides]).split(BREAK):
                yield from bounded(line)


def _text(element: Element, asides: list[str]) -> str:
    """Footnotes and text boxes stand in the middle of a sentence. Their paragraphs go to `asides`."""
    parts = [element.text or ""]
    for child in element:
        if child.tag in ("p", "h"):
            asides.append(_text(child, asides))
        elif child.tag not in _NOT_PROSE and (element.tag, child.tag) != ("frame", "title"):
            parts.append(_SPACES.get(child.tag) or _text(child, asides))
        parts.append(child.tail or "")
    return "".join(parts)


def _book(source: Source, archive: ZipFile, notes: Notes) -> Iterator[str]:
    chapters = _chapters(source, archive)
    # Many books that anyone may read have locked fonts.
    locks = _elements(source, archive, _LOCKS, "CipherReference") if _LOCKS in archive.namelist() else ()
    if {unquote(lock.element.get("URI", "")) for lock in locks}.intersection(chapters):
        notes.add("skipped as a copy-protected book", source.short_name)
        return
    for chapter in chapters:
        yield from read_html(source.member(archive, chapter), None, notes, part="body")


def _chapters(source: Source, archive: ZipFile) -> list[str]:
    """The pages in reading order, each once."""
    root, *_ = _elements(source, archive, "META-INF/container.xml", "rootfile")
    package = root.element.attrib["full-path"]
    entries = [found.element.attrib for found in _elements(source, archive, package, "item", "itemref")]
    pages = {
        entry["id"]: posixpath.normpath(posixpath.join(posixpath.dirname(package), unquote(entry["href"])))
        for entry in entries
        if "html" in entry.get("media-type", "")
    }
    return list(dict.fromkeys(pages[entry["idref"]] for entry in entries if entry.get("idref") in pages))


def _elements(source: Source, archive: ZipFile, member: str, *tags: str) -> Iterator[Located]:
    part = source.member(archive, member)
    return read_elements(part.name, part.blocks(MAX_DOCUMENT), tags)
