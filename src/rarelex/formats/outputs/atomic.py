"""Outputs that appear whole or not at all.

Each writer builds its output in a hidden workspace beside the destination, then moves it there in one step.
It holds a lock in the workspace, which the system frees if it is killed: so a later writer can tell leftovers
from work in progress, and clear them.
"""

import os
import shutil
import tempfile
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from rarelex.core import RarelexError
from rarelex.formats.limits import in_units
from rarelex.formats.outputs.moves import exchange, flush, move_if_absent
from rarelex.formats.outputs.protected import Replaces, carry_over, check_file, check_folder, nothing
from rarelex.formats.sources import PathLike

_SUFFIX = ".partial"
_MOMENT = 60


def check_writable(
    path: PathLike, size: int = 0, *, replaces: Replaces = nothing, marker: str | None = None
) -> None:
    """Refuse now what would be refused after the work. With a `marker`, the output is a folder."""
    with _writing(path) as target:
        if marker:
            check_folder(target, marker)
        else:
            check_file(target, replaces)
        places = (target / marker, target) if marker else (target,)
        nearest = next(place for place in (*places, *target.parents) if place.parent.exists())
        with _workspace(nearest) as workspace:
            free = shutil.disk_usage(workspace).free
    if size > free:
        raise RarelexError(f"{path} needs about {in_units(size)}, but its disk has {in_units(free)} free.")


@contextmanager
def atomic_file(path: PathLike, replaces: Replaces = nothing) -> Iterator[Path]:
    """Yield a temporary path of the same name. A file that is there stays, unless `replaces` allows it."""
    with _writing(path) as target:
        check_file(target, replaces)
        with _workspace(target) as workspace:
            new = workspace / "new" / Path(path).name
            yield new
            flush(new)
            if not move_if_absent(new, target):
                check_file(target, replaces)
                shutil.copymode(target, new)
                new.replace(target)
            flush(target.parent)


def write_file(path: PathLike, content: bytes) -> None:
    with atomic_file(path) as temporary:
        temporary.write_bytes(content)


@contextmanager
def atomic_folder(path: PathLike, *, marker: str | None = None, own: str = "") -> Iterator[Path]:
    """Yield an empty folder. With a `marker`, a folder is replaced only if empty or holding that file.

    What it held is kept, but for the files written anew and those whose names match the pattern `own`.
    """
    with _writing(path) as target:
        check_folder(target, marker)
        if Path.cwd().is_relative_to(target):
            raise RarelexError(
                f"{path} cannot be replaced while you work in it. Run the command from outside it."
            )
        with _workspace(target) as workspace:
            new = workspace / "new"
            yield new
            for part in (*new.rglob("*"), new):
                flush(part)
            if not move_if_absent(new, target):
                check_folder(target, marker)
                carry_over(target, new, own)
                shutil.copymode(target, new)
                if not exchange(new, target):
                    # `_clear` puts the old folder back if we get no further than the first of these.
                    target.rename(workspace / "old")
                    new.rename(target)
            flush(target.parent)


@contextmanager
def _writing(path: PathLike) -> Iterator[Path]:
    try:
        yield Path(os.path.realpath(path))
    except OSError as error:
        reason = (error.strerror or f"the disk may be full ({error})").lower()
        raise RarelexError(f"Cannot write {path}: {reason}. What was there before is unchanged.") from None


@contextmanager
def _workspace(target: Path) -> Iterator[Path]:
    prefix = _prefix(target)
    with suppress(FileExistsError):
        target.parent.mkdir(parents=True)
    for other in target.parent.glob(f"{prefix}*{_SUFFIX}"):
        with suppress(OSError):  # Among them, that its writer still holds the lock.
            # A writer makes "new" once it has the lock, which takes it a moment.
            has_started = (other / "new").exists() or (other / "old").exists()
            if has_started or time.time() - other.stat().st_mtime > _MOMENT:
                with FileLock(other / "lock", timeout=0):
                    _clear(other, target)
    workspace = Path(tempfile.mkdtemp(_SUFFIX, prefix, target.parent))
    try:
        with FileLock(workspace / "lock"):
            (workspace / "new").mkdir()
            yield workspace
    finally:
        _clear(workspace, target)


def _prefix(target: Path) -> str:
    """Of fixed length, so that the longest name still fits and no output's prefix starts another's."""
    return f".rarelex-{zlib.crc32(os.fsencode(target.name)):08x}-"


def _clear(workspace: Path, target: Path) -> None:
    if (workspace / "old").exists() and (workspace / "new").exists() and not target.exists():
        (workspace / "old").rename(target)
    shutil.rmtree(workspace, ignore_errors=True)
