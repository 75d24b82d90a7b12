"""One bilingual file, of any format, as clean pairs of segments."""

import re
from collections.abc import Callable, Iterator, Sequence

from rarelex.core import RarelexError
from rarelex.formats.bilingual.catalogues import read_mo, read_po
from rarelex.formats.bilingual.cleaning import cleaned, key_marks
from rarelex.formats.bilingual.exchange import read_exchange
from rarelex.formats.bilingual.units import Bitext, Unit, own_languages, sides, tag_of
from rarelex.formats.decoding import marked_encoding
from rarelex.formats.kinds import COMPILED_CATALOGUE, MARKUP
from rarelex.formats.limits import MAX_PARAGRAPH
from rarelex.formats.notes import Notes
from rarelex.formats.sources import Source

_EXCHANGE = (".tmx", ".xliff", ".xlf", ".sdlxliff", ".mqxliff", ".mxliff")
_EXCHANGE_ROOT = re.compile(r"\s*(<[?!][^>]*>\s*)*<(tmx|xliff)[\s>]")
_FIRST_MESSAGE = re.compile(r'(\s*#.*\n)*+\s*msg(id|ctxt) "')
# A name may be its own translation. A longer segment that is the same on both sides was merely copied.
_LONGEST_NAME = 3


def is_bilingual(source: Source) -> bool:
    return _reader(source) is not None


def read_bitext(
    source: Source, notes: Notes, languages: Sequence[str] | None = None, encoding: str | None = None
) -> Bitext:
    """In the direction of `languages`, or else in the file's own. What is left out is added to `notes`."""
    if not (reader := _reader(source)):
        raise RarelexError(f"{source.name} is not a bilingual file: TMX, XLIFF, PO or MO is expected.")
    units = list(reader(source, encoding, notes))
    layouts = list(dict.fromkeys(unit.tags for unit in units))
    first, second = map(tag_of, languages) if languages else own_languages(source.name, layouts)
    places = {tags: sides(tags, (first, second)) for tags in layouts}
    marks = key_marks(unit.texts[0] for unit in units)
    bitext = Bitext(source.name, (first, second), [], [])
    for unit in units:
        place = f"{source.short_name} {unit.place}"
        if max(map(len, unit.texts)) > MAX_PARAGRAPH:
            notes.add(f"skipped as over {MAX_PARAGRAPH:,} characters, the limit for a segment", place)
        elif not (at := places[unit.tags]):
            notes.add("skipped as in other languages", f"{place}: {' '.join(filter(None, unit.tags[:5]))}")
        elif fault := _add(bitext, unit, at, marks):
            notes.add(f"not taken as translations, being {fault}", place)
    return bitext


def _add(bitext: Bitext, unit: Unit, at: tuple[int, int], marks: str) -> str | None:
    """Put a unit where it belongs, and say what is wrong with it."""
    ours, theirs = unit.texts[at[0]], unit.texts[at[1]]
    source, target = cleaned(ours, theirs, marks), cleaned(theirs, ours, marks)
    if not source:
        return "untranslated" if target and not ours else None
    is_copy = source == target and len(source.split()) > _LONGEST_NAME
    if target and not is_copy and not unit.is_fuzzy:
        bitext.segments.append((source, target))
        return None
    if at[0] == 0 or not unit.is_fuzzy:
        bitext.untranslated.append(source)
    return "fuzzy" if target and not is_copy else "untranslated"


def _reader(source: Source) -> Callable[[Source, str | None, Notes], Iterator[Unit]] | None:
    if not source.head:
        return None
    if source.kind is COMPILED_CATALOGUE:
        return read_mo
    head = source.head.decode(marked_encoding(source) or "latin-1", errors="ignore")
    if _EXCHANGE_ROOT.match(head) or (source.suffix in _EXCHANGE and source.kind in (None, MARKUP)):
        return read_exchange
    if _FIRST_MESSAGE.match(head) or (source.suffix in (".po", ".pot") and source.kind is None):
        return read_po
    return None
