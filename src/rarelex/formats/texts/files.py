"""A file or a tree of folders, as documents and bilingual files."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby
from pathlib import Path
from typing import NamedTuple

from rarelex.core import RarelexError, progress
from rarelex.formats.bilingual.files import is_bilingual, read_bitext
from rarelex.formats.bilingual.units import Bitext, sides
from rarelex.formats.notes import Notes
from rarelex.formats.sources import PathLike, Source, open_sources
from rarelex.formats.texts.folders import files_under
from rarelex.formats.texts.readers import paragraphs_of


class Document(NamedTuple):
    """`paragraphs` have single spaces and no markup. They are streamed: use them before the next document."""

    name: str
    paragraphs: Iterable[str]


def read_texts(
    path: PathLike,
    *,
    encoding: str | None = None,
    languages: Sequence[str] | None = None,
    notes: Notes | None = None,
) -> Iterator[Document | Bitext]:
    """Each file that has text, named relative to `path`, in the order of the names.

    Bilingual files come in the direction of `languages`, or else of the first. What is skipped goes into
    `notes`, or else into one warning at the end.
    """
    skipped, is_empty = Notes(os.fspath(path)) if notes is None else notes, True
    first: Bitext | None = None
    for name, group in groupby(_contents(Path(path), encoding, languages, skipped), key=lambda pair: pair[0]):
        is_empty, (_, start) = False, next(group)
        if isinstance(start, Bitext):
            first = first or start
            yield _facing(start, first)._replace(name=name)
        else:
            yield Document(name, chain([start], (str(paragraph) for _, paragraph in group)))
    if is_empty:
        raise RarelexError(f"{path} holds no text that can be read: {str(skipped) or 'it is empty'}.")
    if notes is None:
        skipped.report()


def read_documents(path: PathLike, *, encoding: str | None = None) -> Iterator[Document]:
    """The text of one language: a bilingual file gives its source side."""
    for text in read_texts(path, encoding=encoding):
        if isinstance(text, Bitext):
            yield Document(text.name, [source for source, _ in text.segments] + text.untranslated)
        else:
            yield text


def read_paragraphs(path: PathLike, *, encoding: str | None = None) -> Iterator[str]:
    for document in read_documents(path, encoding=encoding):
        yield from document.paragraphs


def _contents(
    path: Path, encoding: str | None, languages: Sequence[str] | None, notes: Notes
) -> Iterator[tuple[str, str | Bitext]]:
    """One flat stream, so that every failure to read arises inside `open_sources`, which explains it."""
    files = files_under(path, notes)
    with progress(f"Reading {path}", sum(file.stat().st_size for file in files if file.is_file())) as advance:
        for file in files:
            done = 0
            with open_sources(file) as sources:
                for source in sources:
                    name = _relative_name(source, path)
                    for count, content in enumerate(_read(source, encoding, languages, notes)):
                        yield name, content
                        if count % 1000 == 999:
                            advance(source.position - done)
                            done = source.position
            advance(max(file.stat().st_size - done, 0))


def _read(
    source: Source, encoding: str | None, languages: Sequence[str] | None, notes: Notes
) -> Iterable[str | Bitext]:
    if not is_bilingual(source):
        return paragraphs_of(source, encoding, notes)
    bitext = read_bitext(source, notes, languages, encoding)
    return [bitext] if bitext.segments or bitext.untranslated else []


def _relative_name(source: Source, path: Path) -> str:
    name = Path(source.name).relative_to(path if path.is_dir() else path.parent).as_posix()
    return name.encode(errors="replace").decode()


def _facing(bitext: Bitext, first: Bitext) -> Bitext:
    at = sides(bitext.languages, first.languages)
    if at is None:
        ours, theirs = (" to ".join(filter(None, text.languages)) for text in (first, bitext))
        raise RarelexError(
            f"{first.name} ({ours}) and {bitext.name} ({theirs}) are in different languages. "
            "Name the source and the target with --languages."
        )
    if at == (0, 1):
        return bitext
    return Bitext(bitext.name, bitext.languages[::-1], [pair[::-1] for pair in bitext.segments], [])
