"""TermBase eXchange (ISO 30042), in version 2, which more tools take than version 3."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from rarelex.core import Detail
from rarelex.formats.terms.fields import meaning
from rarelex.formats.terms.term_entry import TermEntry, Usage

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LINK = re.compile(r"(.*?) ?<([^<>]+)>")
_STATUS = "administrativeStatus"
_ELEMENTS = ("descrip", "admin", "termNote", "note", "transac", "transacNote", "date")
# Where a field of a table goes, by what it means.
_PLACES = {"definition": ("descrip", "definition"), "part of speech": ("termNote", "partOfSpeech")}


def as_tbx(entries: Sequence[TermEntry], source_language: str) -> bytes:
    root = Element("martif", {"type": "TBX", _LANGUAGE: source_language})
    about = SubElement(SubElement(SubElement(root, "martifHeader"), "fileDesc"), "sourceDesc")
    SubElement(about, "p").text = "Written by rarelex"
    body = SubElement(SubElement(root, "text"), "body")
    for entry, name in zip(entries, _ids(entries), strict=True):
        _add_entry(SubElement(body, "termEntry", id=name), entry)
    indent(root)
    text = _NOT_XML.sub(" ", tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode()


def _ids(entries: Sequence[TermEntry]) -> Iterator[str]:
    """XML wants them all different, and starting with a letter."""
    wanted = [
        entry.id and re.sub(r"^(?![^\W\d])", "c", re.sub(r"[^\w.-]", "_", entry.id)) for entry in entries
    ]
    unused, taken = set(wanted) - {""}, set(wanted)
    fresh = (name for number in count(1) if (name := f"c{number}") not in taken)
    for name in wanted:
        yield name if name in unused else next(fresh)
        unused.discard(name)


def _add_entry(element: Element, entry: TermEntry) -> None:
    about: dict[tuple[str, str], list[Detail]] = {}
    for detail in entry.details:
        about.setdefault((detail.language, detail.term), []).append(detail)
    # The fields of a language or a term that the entry lacks have no place of their own.
    places = {*entry.terms, *((language, "") for language, _ in entry.terms)}
    _add_details(element, (detail for place in about if place not in places for detail in about[place]))
    for language in dict.fromkeys(language for language, _ in entry.terms):
        section = SubElement(element, "langSet", {_LANGUAGE: language})
        _add_details(section, about.get((language, ""), ()))
        own = [term for term in entry.terms if term[0] == language]
        # Some tools read only the first term.
        for term in sorted(own, key=lambda term: list(Usage).index(entry.terms[term])):
            _add_term(SubElement(section, "tig"), term[1], entry.terms[term], about.get(term, []))


def _add_term(group: Element, text: str, usage: Usage, details: list[Detail]) -> None:
    SubElement(group, "term").text = text
    if usage not in (Usage.UNSTATED, Usage.UNFINISHED) and all(detail.name != _STATUS for detail in details):
        SubElement(group, "termNote", type=_STATUS).text = str(usage)
    _add_details(group, details)
    group[:] = sorted(group, key=lambda part: part.tag not in ("term", "termNote"))


def _add_details(parent: Element, details: Iterable[Detail]) -> None:
    for name, value, _, _, element in details:
        if element in ("xref", "ref") and (link := _LINK.fullmatch(value)):
            SubElement(parent, element, type=name, target=link[2]).text = link[1]
            continue
        if element not in _ELEMENTS:
            element, name = _place(name, parent)
        if element == "note":
            SubElement(parent, "note").text = value if name == "note" else f"{name} {value}"
        elif element in ("transac", "transacNote", "date"):
            _add_history(parent, element, name, value)
        else:
            is_misplaced = element == "termNote" and parent.tag != "tig"
            SubElement(parent, "descrip" if is_misplaced else element, type=name).text = value


def _place(name: str, parent: Element) -> tuple[str, str]:
    if name == "date":
        return name, name
    if meaning(name) == "note":
        return "note", "note"
    return _PLACES.get(meaning(name), ("termNote" if parent.tag == "tig" else "descrip", name))


def _add_history(parent: Element, element: str, name: str, value: str) -> None:
    """Who made or changed it, and when: a group that opens with the kind of the change."""
    if element == "transac":
        SubElement(SubElement(parent, "transacGrp"), element, type=name).text = value
    elif len(parent) and parent[-1].tag == "transacGrp":
        SubElement(parent[-1], element, {} if element == "date" else {"type": name}).text = value
    else:
        SubElement(parent, "admin", type=name).text = value
