"""TermBase eXchange (ISO 30042), version 2, which more tools take."""

from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from rarelex.core import Entry
from rarelex.formats.terms.languages import Languages

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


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
