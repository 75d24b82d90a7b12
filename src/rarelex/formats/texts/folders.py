"""The files in a tree of folders."""

from collections.abc import Iterator
from pathlib import Path

from rarelex.core import RarelexError
from rarelex.formats.notes import Notes
from rarelex.formats.sources import is_hidden


def files_under(path: Path, notes: Notes) -> list[Path]:
    """In the order of their names. Links are followed, but nothing is listed twice."""
    try:
        return list(_walk(path, notes, set())) if path.is_dir() else [path]
    except OSError as error:
        raise RarelexError(f"Cannot read {error.filename}: {error.strerror}.") from None


def _walk(folder: Path, notes: Notes, seen: set[Path]) -> Iterator[Path]:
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
