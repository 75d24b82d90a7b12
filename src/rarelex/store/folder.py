"""Opening a model's folder. Only plain files inside it are read, and nothing is unpickled."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from rarelex.core import RarelexError, Review, Verdict
from rarelex.store import format1
from rarelex.store.fitted import Files
from rarelex.store.manifest import MANIFEST, damaged, newer, read_manifest
from rarelex.store.state import NewerPartError, Reference, Stored
from rarelex.store.termbase import Termbase


@dataclass(frozen=True)
class Folder:
    """A model as it was when it was opened.

    `history` has the verdicts of its termbase, and `earlier` those that a format 1 model holds itself.
    """

    parts: dict[str, Stored]
    files: Files
    history: tuple[Verdict, ...]
    earlier: tuple[Verdict, ...] = ()

    @classmethod
    def open(cls, path: Path) -> "Folder":
        with named_damage(path):
            while True:
                manifest = read_manifest(path)
                try:
                    return cls._of(path, manifest)
                except FileNotFoundError:
                    if read_manifest(path) == manifest:  # Else a newer model has just replaced this one.
                        raise

    @classmethod
    def _of(cls, path: Path, manifest: dict[str, Any]) -> "Folder":
        files, history = Files(path), tuple(Termbase(path).verdicts())
        if manifest["format"] == 1:
            return cls(format1.parts(path, manifest), files, history, format1.verdicts(path, manifest))
        parts = {
            name: Stored(part["key"], part["version"], _state(part["state"], files))
            for name, part in manifest["model"].items()
        }
        files.verify_if_touched()
        return cls(parts, files, history)


def verify(path: str | PathLike[str]) -> None:
    """Check every fitted file against its checksum."""
    Folder.open(Path(path)).files.verify()


def review_in(path: Path) -> Review:
    """The verdicts that stand in a folder, whether or not its model is whole."""
    return Termbase(path).review(earlier_verdicts(path))


def earlier_verdicts(path: Path) -> tuple[Verdict, ...]:
    """Those that a format 1 model holds itself. They move to the termbase when the folder is next saved."""
    if not format1.is_in(path):
        return ()
    try:
        with named_damage(path):
            return format1.verdicts(path, read_manifest(path))
    except RarelexError as error:
        raise RarelexError(
            f"{path / MANIFEST} is of a damaged model, whose reviews cannot be read, so it is left alone. "
            "Choose another folder."
        ) from error


@contextmanager
def named_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except RarelexError:
        raise
    except NewerPartError as error:
        raise newer(path, f"{error}, which this rarelex lacks") from None
    except (OSError, ValueError, LookupError, TypeError, AttributeError, EOFError, RecursionError) as error:
        raise damaged(path, error) from error


def _state(node: Any, files: Files) -> Any:
    match node:
        case {"file": str(name), "bytes": int(size)}:
            return files.open(name, size)
        case {"part": str(name)}:
            return Reference(name)
        case dict():
            return {name: _state(value, files) for name, value in node.items()}
        case list():
            return [_state(item, files) for item in node]
    return node
