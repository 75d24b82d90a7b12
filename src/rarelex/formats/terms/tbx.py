"""TermBase eXchange (ISO 30042). Versions 2 and 3 are read; version 2, which more tools take, is written."""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from rarelex.core import Dictionary, Entry, RarelexError
from rarelex.formats.limits import MAX_SYNONYMS, MAX_WORD
from rarelex.formats.notes import Notes
from rarelex.formats.sources import Source
from rarelex.formats.terms.languages import Languages, as_tag, choose_sides, primary
from rarelex.formats.terms.table import tidy

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_STATUS = ("administrativeStatus", "normativeAuthorization", "usageStatus")
_DEPRECATED = re.compile(r"\s*(deprecated|superseded|not ?recommended|obsolete|forbidden)", re.IGNORECASE)


def is_tbx(source: Source) -> bool:
    return (
        source.suffix == ".tbx" or re.search(rb"<(martif|tbx)\s", source.head.replace(b"\0", b"")) is not None
    )


def read_tbx(source: Source, languages: Languages | None) -> Dictionary:
    """Each entry's source terms paired with each of its target terms."""
    root = _parse(source)
    notes = Notes(source.name)
    near_root = (element for path in ("*", "*/*", "*/*/*") for element in root.iterfind(path))
    entries = [list(_terms(entry)) for entry in near_root if _name(entry) in ("termEntry", "conceptEntry")]
    # Unless the caller says otherwise, the document's own language is the source.
    own = primary(as_tag(root.get(_LANGUAGE, "")))
    found = sorted((tag for entry in entries for tag, _ in entry), key=lambda tag: primary(tag) != own)
    sides = choose_sides(source.name, found, languages)
    pairs: list[tuple[str, str]] = []
    for number, entry in enumerate(entries, 1):
        sources, targets = ([term for tag, term in entry if tag in side] for side in sides)
        if max(len(sources), len(targets)) > MAX_SYNONYMS or any(len(term) > MAX_WORD for _, term in entry):
            raise RarelexError(
                f"{source.name}, entry {number} is past the limits of {MAX_SYNONYMS} terms a language "
                f"and {MAX_WORD:,} characters a term."
            )
        if not sources or not targets:
            notes.add("skipped for lacking a current term in one of the languages", f"entry {number}")
        pairs += product(sources, targets)
    if not pairs:
        raise RarelexError(f"{source.name} has no entry with a term in both languages.")
    notes.report()
    return Dictionary.of(pairs)


def as_tbx(entries: Sequence[Entry], languages: Languages) -> bytes:
    tags = [code.strip().replace("_", "-") for code in languages]
    root = Element("martif", {"type": "TBX", _LANGUAGE: tags[0]})
    about = SubElement(SubElement(SubElement(root, "martifHeader"), "fileDesc"), "sourceDesc")
    SubElement(about, "p").text = "Written by rarelex"
    body = SubElement(SubElement(root, "text"), "body")
    for number, entry in enumerate(entries, 1):
        concept = SubElement(body, "termEntry", id=f"c{number}")
        if entry.confidence is not None:
            SubElement(concept, "note").text = f"confidence {entry.confidence:.2f}"
        for tag, term in zip(tags, (entry.term, entry.translation), strict=True):
            SubElement(
                SubElement(SubElement(concept, "langSet", {_LANGUAGE: tag}), "tig"), "term"
            ).text = term
    indent(root)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, encoding="unicode")}\n'.encode()


def _parse(source: Source) -> Element:
    """An external DTD, which most termbases name, is not fetched."""
    from defusedxml import DefusedXmlException, ElementTree

    content = source.whole()
    try:
        root: Element = ElementTree.fromstring(content.lstrip())
    except DefusedXmlException:
        raise RarelexError(
            f"{source.name} declares XML entities, which are never expanded. Remove them."
        ) from None
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise RarelexError(f"{source.name} is not well-formed TBX: {error}.") from None
    return root


def _terms(entry: Element) -> Iterator[tuple[str, str]]:
    """The language and text of each term that is not deprecated."""
    for section in entry:
        if _name(section) in ("langSet", "langSec") and (tag := as_tag(section.get(_LANGUAGE, ""))):
            for group in section:
                term = next(
                    (tidy("".join(part.itertext())) for part in group.iter() if _name(part) == "term"), ""
                )
                if term and not any(map(_deprecates, group.iter())):
                    yield tag, term


def _deprecates(note: Element) -> bool:
    is_status = note.get("type") in _STATUS or _name(note) in _STATUS
    return is_status and _DEPRECATED.match(note.text or "") is not None


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]
