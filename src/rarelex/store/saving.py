"""Saving a model: new files beside the old ones, then one rename of the manifest, then the clearing up.

A reader sees the old model or the new one. No folder is renamed, which Windows refuses while it is mapped.
"""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock

from rarelex.core import RarelexError, Verdict
from rarelex.formats.outputs.atomic import check_writable
from rarelex.formats.outputs.moves import flush
from rarelex.store import format1
from rarelex.store.fitted import FILE_NAME, FITTED, content_of, is_whole
from rarelex.store.folder import earlier_verdicts
from rarelex.store.manifest import MANIFEST, manifest_of
from rarelex.store.state import Reference, Stored, is_file
from rarelex.store.termbase import TERMBASE, Termbase

_LOCK = ".rarelex.lock"
_UNFINISHED = ".rarelex.partial"


def check_place(path: Path, size: int = 0) -> None:
    """Refuse a place that cannot be written, or that holds other files and nothing of a model."""
    marker = next((name for name in (TERMBASE, _LOCK) if (path / name).exists()), MANIFEST)
    check_writable(path, size, marker=marker)


def encoder_folder(path: Path) -> Path:
    """Where an encoder's vectors wait for the next fit. The lock's file marks the folder as a model's."""
    with locked(path):
        return path / "encoder"


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Other writers wait, and readers do not. The system frees the lock if its holder is killed."""
    try:
        path.mkdir(parents=True, exist_ok=True)
        with FileLock(path.resolve() / _LOCK, is_singleton=True):
            yield
    except OSError as error:
        reason = (error.strerror or "the disk may be full").lower()
        raise RarelexError(f"Cannot write {path}: {reason}. What was there before is unchanged.") from None


def save(
    parts: Mapping[str, Stored], path: Path, verdicts: Iterable[Verdict], entries: Sequence[Verdict]
) -> None:
    """The folder's termbase stays. It takes in `verdicts`, and the `entries` that came with the seeds."""
    check_place(path)
    with locked(path):
        termbase, outdated = Termbase(path), format1.files_in(path)
        termbase.adopt(earlier_verdicts(path))
        termbase.adopt(verdicts)
        (path / FITTED).mkdir(exist_ok=True)
        writer = _Writer(path / FITTED)
        model = {name: part._asdict() | {"state": writer.node(part.state)} for name, part in parts.items()}
        flush(path / FITTED)
        _write(path / MANIFEST, [manifest_of(model)])
        flush(path)
        termbase.replace_seeds(entries)
        ours = {file.name for file in (path / FITTED).iterdir() if FILE_NAME.fullmatch(file.name)}
        for file in (*outdated, *(path / FITTED / name for name in ours - writer.names)):
            with suppress(OSError):  # Windows keeps a file that is mapped. The next save tries again.
                file.unlink()


class _Writer:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.names: set[str] = set()
        self._nodes: dict[int, dict[str, Any]] = {}

    def node(self, value: Any) -> Any:
        if isinstance(value, Reference):
            return {"part": value.name}
        if isinstance(value, dict):
            return {name: self.node(item) for name, item in value.items()}
        if isinstance(value, list | tuple):
            return [self.node(item) for item in value]
        if is_file(value) and id(value) not in self._nodes:
            name, blocks = content_of(value)
            if not is_whole(self.folder / name):
                _write(self.folder / name, blocks)
            self.names.add(name)
            self._nodes[id(value)] = {"file": name, "bytes": sum(map(len, blocks))}
        return self._nodes[id(value)] if is_file(value) else value


def _write(path: Path, blocks: Iterable[Any]) -> None:
    unfinished = path.with_name(_UNFINISHED)
    try:
        with unfinished.open("wb") as file:
            file.writelines(blocks)
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
