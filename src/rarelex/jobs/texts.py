"""Documents and bilingual files, counted as they are read."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from os import fspath

from rarelex.formats.bilingual.units import Bitext
from rarelex.formats.notes import Remark, remarks
from rarelex.formats.sources import PathLike
from rarelex.formats.texts.files import Document, read_texts
from rarelex.jobs.inspection import Inspection, is_announcing
from rarelex.language import Language

_SHOWN = 20
_SAMPLE = 5000


def load_texts(
    path: PathLike, *, encoding: str | None = None, languages: Sequence[str] | None = None
) -> list[Document | Bitext]:
    """`read_texts`, with the paragraphs in lists."""
    with remarks() as heard:
        texts = [
            text._replace(paragraphs=list(text.paragraphs)) if isinstance(text, Document) else text
            for text in read_texts(path, encoding=encoding, languages=languages)
        ]
    if is_announcing():
        inspect_texts(fspath(path), texts, heard).announced()
    return texts


def inspect_texts(name: str, texts: Iterable[Document | Bitext], heard: Sequence[Remark]) -> Inspection:
    """`texts` may be a stream, which fills `heard` as it ends."""
    tally = _Tally()
    for text in texts:
        tally.add(text)
    language = Language.recognised(paragraph for _, paragraph in tally.sample)
    # Counting the words of a script without spaces takes a dictionary, and much longer.
    tally.counts.pop("characters" if language.spaced else "words", None)
    if tally.languages is None:
        heading, rows = ("file", "paragraph"), tally.sample[:_SHOWN]
        return Inspection(name, "text", [language.code], tally.counts, heading, rows, heard)
    kind = "bilingual text" if not tally.sample else "text and bilingual text"
    return Inspection(name, kind, tally.languages, tally.counts, ("source", "target"), tally.segments, heard)


@dataclass
class _Tally:
    counts: Counter[str] = field(default_factory=Counter)
    sample: list[tuple[str, str]] = field(default_factory=list)
    segments: list[tuple[str, str]] = field(default_factory=list)
    languages: tuple[str, str] | None = None

    def add(self, text: Document | Bitext) -> None:
        self.counts["files"] += 1
        if isinstance(text, Bitext):
            self.languages = self.languages or text.languages
            self.counts["pairs"] += len(text.segments)
            self.segments += text.segments
            return
        for paragraph in text.paragraphs:
            self.counts["paragraphs"] += 1
            self.counts["words"] += paragraph.count(" ") + 1
            self.counts["characters"] += len(paragraph)
            if len(self.sample) < _SAMPLE:
                self.sample.append((text.name, paragraph))
