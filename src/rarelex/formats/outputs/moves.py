"""The file-system steps that nothing can interrupt half-way."""

import ctypes
import os
import sys
from contextlib import suppress
from pathlib import Path

_CURRENT_FOLDER = -100  # Linux's AT_FDCWD.
_SWAP = 2  # RENAME_EXCHANGE on Linux, RENAME_SWAP on macOS.


def flush(path: Path) -> None:
    """Wait until it is on disk. Some file systems report a full disk only now."""
    if not path.is_dir():
        with path.open("r+b") as file:
            os.fsync(file.fileno())
        return
    with suppress(OSError):  # Windows and some network file systems cannot flush a folder.
        descriptor = os.open(path, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def move_if_absent(new: Path, target: Path) -> bool:
    """False if something is at `target`, even if it arrived a moment ago."""
    try:
        if new.is_dir():
            new.rename(target)
        else:
            _move_file(new, target)
    except OSError:
        if target.exists():
            return False
        raise
    return True


def exchange(first: Path, second: Path) -> bool:
    """Swap two folders in one step. False where the system or the file system cannot."""
    one, other = os.fsencode(first), os.fsencode(second)
    with suppress(AttributeError):
        if sys.platform == "linux":
            return not ctypes.CDLL(None).renameat2(_CURRENT_FOLDER, one, _CURRENT_FOLDER, other, _SWAP)
        if sys.platform == "darwin":
            return not ctypes.CDLL(None).renamex_np(one, other, _SWAP)
    return False


def _move_file(new: Path, target: Path) -> None:
    try:
        target.hardlink_to(new)
    except OSError:
        # A file system with no links, such as exFAT: claim the name first, which fails if it is taken.
        target.touch(exist_ok=False)
        new.replace(target)
