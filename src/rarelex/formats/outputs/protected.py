"""What an output may replace: an earlier output of its own kind, where its writer says so. Nothing else."""

import re
import shutil
import struct
from collections.abc import Callable
from pathlib import Path

from rarelex.core import RarelexError
from rarelex.formats.kinds import FASTTEXT
from rarelex.formats.sources import open_source

Replaces = Callable[[Path], bool]

# A model would take a file of such a name for its own, and no longer open.
_RESERVED = re.compile(r"rarelex\.json|termbase\.sqlite(-journal|-wal)?", re.IGNORECASE)
_NOT_CONTENT = (".DS_Store", ".rarelex-")


def nothing(path: Path) -> bool:
    return False


def anything(path: Path) -> bool:
    """For files that rarelex names itself, such as a cache's."""
    return True


def vectors(path: Path) -> bool:
    """As `write_vectors` writes them: a count and a dimension, then a word and its numbers."""
    with open_source(path) as source:
        if source.kind is FASTTEXT or not source.head:
            return True
        start = re.match(rb"(?s)\d+ \d+\n[^ \t\n]+ (?:-?\d[\d.e+-]*[ \n]|(.{4}))", source.head)
    # Letters, read as a binary number, are huge.
    return start is not None and (not start[1] or abs(struct.unpack("<f", start[1])[0]) < 1000)


def a_report(path: Path) -> bool:
    with path.open("rb") as file:
        head = file.read(8192)
    return not head or " · rarelex</title>".encode() in head


def check_file(path: Path, replaces: Replaces) -> None:
    if _RESERVED.fullmatch(path.name):
        raise RarelexError(f"{path.name} is the name of a model's own file. Choose another name.")
    if path.exists() and not path.is_file():
        raise RarelexError(
            f"{path} is a {'folder' if path.is_dir() else 'device'}, but a file name is expected."
        )
    if path.exists() and not replaces(path):
        found = "exists" if replaces is nothing else "is another kind of file"
        raise RarelexError(
            f"{path} {found} and may hold someone's review or other work, so it is never overwritten. "
            "Choose another name, or move the file away."
        )


def check_folder(path: Path, marker: str | None) -> None:
    if not path.exists():
        return
    if not path.is_dir():
        raise RarelexError(f"{path} is a file, but a folder name is expected.")
    held = {entry.name for entry in path.iterdir() if not entry.name.startswith(_NOT_CONTENT)}
    if marker and held and marker not in held:
        raise RarelexError(f"{path} holds other files, so it is not replaced. Choose a new or empty folder.")


def carry_over(old: Path, new: Path, own: str) -> None:
    """Keep whatever someone saved inside a folder that is being replaced."""
    for entry in old.iterdir():
        if (copy := new / entry.name).exists() or re.fullmatch(own, entry.name):
            continue
        if entry.is_dir() and not entry.is_symlink():
            shutil.copytree(entry, copy, symlinks=True)
        else:
            shutil.copy2(entry, copy, follow_symlinks=False)
