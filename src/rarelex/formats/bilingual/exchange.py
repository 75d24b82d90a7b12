"""The XML formats of translation tools: TMX 1.4, XLIFF 1.2 and 2, and Trados's SDLXLIFF."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from rarelex.core import RarelexError
from rarelex.formats.bilingual.cleaning import without_controls
from rarelex.formats.bilingual.units import Unit, tag_of
from rarelex.formats.decoding import declared_encoding, decode
from rarelex.formats.elements import Located, read_elements
from rarelex.formats.limits import MAX_BILINGUAL, MAX_COLUMNS
from rarelex.formats.notes import Notes
from rarelex.formats.sources import Source

# What each inline element stands for. The first kind may fall inside a word, as bold type does.
_CODES = dict.fromkeys(("bpt", "ept", "it", "bx", "ex", "sc", "ec"), "") | dict.fromkeys(
    ("ph", "x", "ut", "cp"), " "
)
_UNFINISHED = re.compile("new$|initial$|needs-")
_FINISHED = ("translated", "reviewed", "signed-off", "final")


def read_exchange(source: Source, encoding: str | None, notes: Notes) -> Iterator[Unit]:
    texts = decode(source, source.blocks(MAX_BILINGUAL), declared_encoding(source) or encoding, notes)
    # XLIFF has a header too, in which Trados stores the whole original document.
    tags = ("header", "tu") if b"<tmx" in source.head.replace(b"\0", b"") else ("tu", "trans-unit", "unit")
    original = ""
    for found in read_elements(source.name, without_controls(texts), tags):
        if found.element.tag == "header":
            original = tag_of(found.element.get("srclang"))
        elif found.element.tag == "tu":
            yield _tmx_unit(source.name, found, original)
        elif _inherited(found, "translate") != "no":
            yield from (_xliff_2_units if found.element.tag == "unit" else _xliff_1_units)(found)


def _tmx_unit(name: str, found: Located, original: str) -> Unit:
    variants = [
        (tag_of(variant.get("xml:lang") or variant.get("lang")), _text(variant.find("seg")))
        for variant in found.element.iterfind("tuv")
    ]
    if len(variants) > MAX_COLUMNS:
        raise RarelexError(f"{name}, line {found.line}: a unit has over {MAX_COLUMNS} variants, the limit.")
    variants.sort(key=lambda variant: (variant[0] != original, variant[0][:2] != original[:2]))
    tags, texts = zip(*variants, *[("", "")] * (2 - len(variants)), strict=True)
    return Unit(tags, texts, f"line {found.line}")


def _xliff_1_units(found: Located) -> Iterator[Unit]:
    """Suggestions in <alt-trans> are not translations. A segmented unit gives each of its segments."""
    unit, place = found.element, f"line {found.line}"
    source, target = unit.find("source"), next(unit.iterfind("target"), Element("target"))
    tags = (
        tag_of(_inherited(found, "source-language")),
        tag_of(_inherited(found, "target-language") or target.get("xml:lang")),
    )
    is_fuzzy = unit.get("approved") != "yes" and _is_unfinished(target, "state-qualifier")
    sources, targets = _segments(unit.find("seg-source")), _segments(target)
    if not sources or (not targets and _text(target).strip()):
        yield Unit(tags, (_text(source), _text(target)), place, is_fuzzy)
        return
    drafts = {status.get("id") for status in unit.iterfind("seg-defs/seg") if _is_draft(status)}
    for name, segment in sources.items():
        yield Unit(tags, (_text(segment), _text(targets.get(name))), place, is_fuzzy or name in drafts)


def _xliff_2_units(found: Located) -> Iterator[Unit]:
    tags = tag_of(_inherited(found, "srcLang")), tag_of(_inherited(found, "trgLang"))
    for segment in found.element.iterfind("segment"):
        texts = _text(segment.find("source")), _text(segment.find("target"))
        yield Unit(tags, texts, f"line {found.line}", _is_unfinished(segment, "subState"))


def _is_unfinished(element: Element, qualifier: str) -> bool:
    state = element.get("state", "")
    is_suggested = re.search("fuzzy|suggestion|rejected", element.get(qualifier, ""))
    return bool(_UNFINISHED.match(state) or (is_suggested and state not in _FINISHED))


def _is_draft(status: Element) -> bool:
    """Trados keeps the state of each segment apart from it, and gives none to one that nobody touched."""
    if level := status.get("conf"):
        return level.startswith(("Draft", "Rejected", "Unspecified"))
    return status.get("origin") in ("source", "mt", "nmt") or status.get("percent", "100") != "100"


def _segments(parent: Element | None) -> dict[str, Element]:
    marks = () if parent is None else parent.iterfind(".//mrk[@mtype='seg']")
    return {mark.get("mid", "").replace("_x0020_", " "): mark for mark in marks}


def _inherited(found: Located, attribute: str) -> str | None:
    values = (element.get(attribute) for element in (found.element, *reversed(found.ancestors)))
    return next(filter(None, values), None)


def _text(element: Element | None) -> str:
    if element is None or element.get("mtype") == "x-sdl-deleted":
        return ""
    if element.tag in _CODES:
        return _CODES[element.tag]
    return (element.text or "") + "".join(_text(child) + (child.tail or "") for child in element)
