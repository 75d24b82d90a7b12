"""A file or a tree of folders, as a stream of paragraphs."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from rarelex.core import RarelexError, progress
from rarelex.formats.decoding import decode, marked_encoding
from rarelex.formats.kinds import DOCUMENTS, MARKUP, OFFICE
from rarelex.formats.notes import Notes
from rarelex.formats.sources import PathLike, Source, is_hidden, open_sources
from rarelex.formats.texts.markup import read_docx, read_html, read_markdown
from rarelex.formats.texts.paragraphs import split_paragraphs

_BLOCK = 1 << 18
_HTML = (".html", ".htm", ".xhtml")
_MARKDOWN = (".md", ".markdown")
# Text, or partly so, but not prose: read as it is, it would fill the vocabulary with markup.
_ASSETS = (".svg", ".css", ".js", ".map", ".ini", ".yml", ".yaml", ".toml", ".vec")
_IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".ico", ".tif", ".tiff", ".heic")
_CONVERTIBLE = {
    "Convert it with `pdftotext FILE`": (".pdf",),
    "Convert it with `pandoc FILE -o FILE.docx`": (".tex", ".ipynb", ".pptx", ".docbook", ".dbk"),
    "Save its text as a plain file": (
        ".xml",
        ".json",
        ".jsonl",
        ".xlsx",
        ".tmx",
        ".xliff",
        ".xlf",
        ".tbx",
        ".po",
    ),
}
_CONTROL = re.compile(rb"[\x00-\x07\x0e-\x19]")


def read_paragraphs(path: PathLike, *, encoding: str | None = None) -> Iterator[str]:
    """Paragraphs with single spaces and no markup, file by file in the order of their names.

    One warning at the end counts the files that were skipped.
    """
    notes = Notes(os.fspath(path))
    try:
        files = list(_walk(Path(path), notes, set())) if Path(path).is_dir() else [Path(path)]
    except OSError as error:
        raise RarelexError(f"Cannot read {error.filename}: {error.strerror}.") from None
    is_empty = True
    with progress(f"Reading {path}", sum(file.stat().st_size for file in files if file.is_file())) as advance:
        for file in files:
            with open_sources(file) as sources:
                done = 0
                for source in sources:
                    for count, paragraph in enumerate(_read(source, encoding, notes)):
                        is_empty = False
                        yield paragraph
                        if count % 1000 == 999:
                            advance(source.position - done)
                            done = source.position
            advance(max(file.stat().st_size - done, 0))
    if is_empty:
        raise RarelexError(f"{path} holds no text that can be read: {str(notes) or 'it is empty'}.")
    notes.report()


def _walk(folder: Path, notes: Notes, seen: set[Path]) -> Iterator[Path]:
    """Links are followed, but nothing is read twice."""
    seen.add(folder.resolve())
    for entry in sorted(folder.iterdir()):
        if is_hidden(entry.name):
            notes.add("skipped as hidden", entry.name)
        elif not entry.is_dir() and not entry.is_file():
            notes.add("skipped as not text", entry.name)
        elif entry.resolve() in seen:
            notes.add("skipped as read already under another name", entry.name)
        elif entry.is_dir():
            yield from _walk(entry, notes, seen)
        else:
            seen.add(entry.resolve())
            yield entry


def _read(source: Source, encoding: str | None, notes: Notes) -> Iterator[str]:
    kind, suffix = source.kind, source.suffix
    if reason := _reason_to_skip(source, encoding):
        notes.add(f"skipped as {reason}", Path(source.name).name)
        return iter(())
    if kind is OFFICE:
        return read_docx(source)
    if suffix in _MARKDOWN:
        return read_markdown(source, encoding)
    if suffix in _HTML or kind is MARKUP:
        return read_html(source, encoding)
    return split_paragraphs(decode(source, iter(lambda: source.stream.read(_BLOCK), b""), encoding))


def _reason_to_skip(source: Source, encoding: str | None) -> str | None:
    kind, suffix = source.kind, source.suffix
    if kind is not None and kind in DOCUMENTS:
        return f"{kind.name}. {kind.advice.rstrip('.')}"
    for advice, suffixes in _CONVERTIBLE.items():
        if suffix in suffixes:
            return f"a {suffix} file. {advice}"
    if kind is OFFICE:
        return None if suffix in (".docx", ".docm", ".dotx") else "an Office file other than DOCX"
    # UTF-16 and UTF-32 are full of the zero bytes that otherwise give a binary file away.
    is_wide = re.search("16|32", marked_encoding(source) or encoding or "")
    is_binary = not is_wide and len(_CONTROL.findall(source.head)) > len(source.head) // 100
    if is_binary and suffix == ".txt":
        return "not text. If it is UTF-16 with no byte-order mark, pass --encoding utf-16-le"
    return "not text" if is_binary or suffix in _ASSETS + _IMAGES else None
