"""Termbases and dictionaries in XML: TBX 2 and 3 (ISO 30042), MultiTerm's export, and TEI."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from rarelex.core import RarelexError
from rarelex.core.verdicts import SOURCE, TARGET, Detail
from rarelex.formats.decoding import declared_encoding, decode, marked_encoding
from rarelex.formats.elements import Located, read_elements
from rarelex.formats.limits import MAX_DOCUMENT
from rarelex.formats.sources import Source
from rarelex.formats.terms.concepts import Concept, Listing, Term
from rarelex.formats.terms.languages import Languages, choose_sides, primary, tag_of
from rarelex.formats.terms.table import tidy

_TBX, _MULTITERM, _TEI = "TBX termbase", "MultiTerm termbase", "TEI dictionary"
_ROOTS = {"martif": _TBX, "tbx": _TBX, "mtf": _MULTITERM, "tei": _TEI, "tei.2": _TEI}
_ROOT = re.compile(r"(?s)\s*(?:<!--.*?-->\s*|<[?!][^>]*>\s*|\]>\s*)*+<(?:\w+:)?([\w.]+)")
_LANGUAGES = ("langSet", "langSec", "languageGrp")
# Structure, and the parts of a term.
_NOT_FIELDS = {*_LANGUAGES, "concept", "language", "term", "termCompList", "system"}


def termbase_kind(source: Source) -> str | None:
    root = _ROOT.match(source.head.decode(marked_encoding(source) or "latin-1", errors="ignore"))
    return _ROOTS.get(root[1].lower() if root else "") or (_TBX if source.suffix == ".tbx" else None)


def read_termbase(source: Source, kind: str, encoding: str | None, languages: Languages | None) -> Listing:
    """Unless `languages` say otherwise, the source is the document's own language, or else its first."""
    texts = decode(source, source.blocks(MAX_DOCUMENT), declared_encoding(source) or encoding)
    tags = ("entry",) if kind == _TEI else ("termEntry", "conceptEntry", "conceptGrp")
    concepts, own = [], ""
    for found in read_elements(source.name, texts, tags):
        concepts.append(_tei_entry(found) if kind == _TEI else _entry(found))
        own = primary(_language(*found.ancestors[:1])) if kind == _TBX else ""
    found_tags = list(dict.fromkeys(tag for concept in concepts for tag, _ in concept.terms))
    if not found_tags:
        raise RarelexError(f"{source.name} is a {kind} with no terms.")
    if {SOURCE, TARGET} & set(found_tags):
        return Listing(kind, concepts, ({found_tags[0]}, set(found_tags[1:])))
    found_tags.sort(key=lambda tag: primary(tag) != own)
    return Listing(kind, concepts, choose_sides(source.name, found_tags, languages), kind != _TEI)


def _entry(found: Located) -> Concept:
    entry, terms = found.element, []
    details = list(_fields(entry))
    for section in (child for child in entry if child.tag in _LANGUAGES):
        if not (tag := _language(section) or _multiterm_language(section)):
            continue
        groups = [child for child in section if next(child.iter("term"), None) is not None]
        details += _fields(section, tag, skipped=set(groups))
        for group in groups:
            if text := _text(next(group.iter("term"))):
                terms.append((tag, text))
                details += _fields(group, tag, text)
    return Concept(f"line {found.line}", terms, details, entry.get("id") or _text(entry.find("concept")))


def _fields(
    parent: Element, language: str = "", term: str = "", skipped: set[Element] | None = None
) -> Iterator[Detail]:
    """TBX names a field by its type or, in the style of version 3 called DCT, by its tag."""
    if flags := parent.get("weblate-flags"):
        yield Detail("flags", flags, language, term)
    for child in parent:
        if child.tag in _NOT_FIELDS or child in (skipped or ()):
            continue
        if child.tag.endswith("Grp"):
            yield from _fields(child, language, term)
        elif value := _text(child) + (f" <{child.get('target')}>" if child.get("target") else ""):
            element = child.tag if "type" in child.attrib or child.tag == "note" else ""
            yield Detail(child.get("type") or child.tag, value.strip(), language, term, element)


def _multiterm_language(section: Element) -> str:
    label = section.find("language")
    return "" if label is None else label.get("lang") or tag_of(label.get("type", ""))


def _tei_entry(found: Located) -> Concept:
    """Headwords and their translations. Inflected forms, and examples with theirs, lie deeper."""
    entry = found.element
    own = _language(entry, *reversed(found.ancestors))
    forms = [form for form in entry.iterfind("form") if not form.get("type", "").startswith("infl")]
    terms: list[Term] = [
        (_language(orth, form) or own or SOURCE, _text(orth))
        for form in forms
        for orth in form.iterfind("orth")
    ]
    for path in (".", "sense", "sense/sense", "hom/sense"):
        for citation in entry.iterfind(f"{path}/cit"):
            if citation.get("type", "").startswith("trans"):
                quotes = [*citation.iterfind("quote"), *citation.iterfind("form/orth")]
                terms += ((_language(quote, citation) or TARGET, _text(quote)) for quote in quotes)
        terms += ((TARGET, _text(word)) for word in entry.iterfind(f"{path}/trans/tr"))
    return Concept(f"line {found.line}", [term for term in terms if term[1]])


def _language(*elements: Element) -> str:
    return next((tag.strip() for element in elements if (tag := element.get("xml:lang"))), "")


def _text(element: Element | None) -> str:
    return "" if element is None else tidy("".join(element.itertext()))
