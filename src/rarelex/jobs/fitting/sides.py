"""The user's documents and bilingual files, sorted into a source side and a target side."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rarelex.core import RarelexError
from rarelex.formats.bilingual.units import Bitext
from rarelex.formats.notes import Notes, quoted
from rarelex.jobs.inputs import Location
from rarelex.jobs.texts import load_texts
from rarelex.language.contrast import Contrast

_CLEAR_LEANING = 0.2


@dataclass
class TextSide:
    """Each document's name and paragraphs, and the language that bilingual files name for them."""

    name: str
    documents: list[tuple[str, list[str]]] = field(default_factory=list)
    tag: str = ""

    @property
    def paragraphs(self) -> list[str]:
        return [paragraph for _, paragraphs in self.documents for paragraph in paragraphs]


def read_sides(
    source: Location, target: Location | None, encoding: str | None, codes: Sequence[str] | None
) -> tuple[TextSide, TextSide, list[tuple[str, str]]]:
    """Also gives the segments that bilingual files align. With no `target`, `source` has both languages."""
    if target is None:
        sides = TextSide(f"The source side of {source}"), TextSide(f"The target side of {source}")
        plain, bitexts = _read(source, encoding, codes)
        segments = _add(bitexts, sides)
        if not segments:
            raise RarelexError(
                f"{source} has no translated segments. With --text, give the source's texts and the "
                "target's, or one bilingual file (TMX, XLIFF, PO or MO) or a folder of them."
            )
        _sort(plain, sides)
    else:
        (ours, first), (theirs, second) = _read(source, encoding, codes), _read(target, encoding, codes)
        sides = ours, theirs
        segments = _add(first, sides, may_turn=not codes) + _add(second, sides, may_turn=not codes)
    return *sides, _without_untranslated(*sides, segments)


def _read(path: Location, encoding: str | None, codes: Sequence[str] | None) -> tuple[TextSide, list[Bitext]]:
    plain, bitexts = TextSide(str(path)), []
    for text in load_texts(path, encoding=encoding, languages=codes):
        if isinstance(text, Bitext):
            bitexts.append(text)
        else:
            plain.documents.append((text.name, list(text.paragraphs)))
    return plain, bitexts


def _add(
    bitexts: list[Bitext], sides: tuple[TextSide, TextSide], may_turn: bool = False
) -> list[tuple[str, str]]:
    """A memory from the target into the source serves as well. The texts that are there show which it is."""
    segments = [segment for bitext in bitexts for segment in bitext.segments]
    if may_turn and segments and _is_reversed(segments, sides):
        sides, segments = sides[::-1], [segment[::-1] for segment in segments]
    for bitext in bitexts:
        sides[0].documents.append((bitext.name, [pair[0] for pair in bitext.segments] + bitext.untranslated))
        sides[1].documents.append((bitext.name, [pair[1] for pair in bitext.segments]))
        for side, tag in zip(sides, bitext.languages, strict=True):
            side.tag = side.tag or tag
    return segments


def _is_reversed(segments: list[tuple[str, str]], sides: tuple[TextSide, TextSide]) -> bool:
    contrast = Contrast.of(*zip(*segments, strict=True))
    leanings = [contrast.leaning(side.paragraphs) for side in sides]
    return leanings[0] < leanings[1]


def _sort(plain: TextSide, sides: tuple[TextSide, TextSide]) -> None:
    """Documents among bilingual files join the side whose words they have."""
    contrast, notes = Contrast.of(*(side.paragraphs for side in sides)), Notes(plain.name)
    for name, paragraphs in plain.documents:
        if abs(leaning := contrast.leaning(paragraphs)) >= _CLEAR_LEANING:
            sides[leaning < 0].documents.append((name, paragraphs))
        else:
            notes.add("skipped, as their language is unclear. Give a folder for each language", name)
    notes.report()


def _without_untranslated(
    source: TextSide, target: TextSide, segments: list[tuple[str, str]]
) -> list[tuple[str, str]]:
    """Left in, they would teach that every word of the source is its own translation."""
    contrast, notes = Contrast.of(source.paragraphs, target.paragraphs), Notes(target.name)
    untranslated = set(filter(contrast.is_untranslated, set(target.paragraphs)))
    for _, paragraphs in target.documents:
        for paragraph in filter(untranslated.__contains__, paragraphs):
            notes.add("left out as paragraphs in the source language", quoted(paragraph))
        paragraphs[:] = [paragraph for paragraph in paragraphs if paragraph not in untranslated]
    notes.report()
    return [segment for segment in segments if segment[1] not in untranslated]
