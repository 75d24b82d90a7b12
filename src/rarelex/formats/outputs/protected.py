"""What no output may destroy: someone's review, or a folder that is not ours."""

import re
import shutil
from pathlib import Path

from rarelex.core import RarelexError
from rarelex.formats.terms.review import LABELS

_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods", ".numbers")


def check_file(path: Path) -> None:
    if path.exists() and not path.is_file():
        raise RarelexError(
            f"{path} is a {'folder' if path.is_dir() else 'device'}, but a file name is expected."
        )
    if path.exists() and _may_hold_review(path):
        raise RarelexError(
            f"{path} exists and may hold someone's review, so it is not overwritten. "
            "Choose another name, or move the file away."
        )


def check_folder(path: Path, marker: str | None) -> None:
    if not path.exists():
        return
    if not path.is_dir():
        raise RarelexError(f"{path} is a file, but a folder name is expected.")
    if Path.cwd().is_relative_to(path):
        raise RarelexError(
            f"{path} cannot be replaced while you work in it. Run the command from outside it."
        )
    if marker and not (path / marker).exists() and any(entry.name != ".DS_Store" for entry in path.iterdir()):
        raise RarelexError(
            f"{path} holds other files and no {marker}, so it is not replaced. Choose a new or empty folder."
        )


def carry_over(old: Path, new: Path, own: str) -> None:
    """Keep whatever someone saved inside a folder that is being replaced."""
    for entry in old.iterdir():
        if (copy := new / entry.name).exists() or re.fullmatch(own, entry.name):
            continue
        if entry.is_dir() and not entry.is_symlink():
            shutil.copytree(entry, copy, symlinks=True)
        else:
            shutil.copy2(entry, copy, follow_symlinks=False)


def _may_hold_review(path: Path) -> bool:
    """Any workbook, since even an untouched one may be open on someone's screen, or a sheet saved as text."""
    with path.open("rb") as file:
        head = file.read(8192)
    if path.suffix.lower() in _WORKBOOKS or head.startswith(b"PK\x03\x04"):
        return True
    # Without its zero bytes, UTF-16 reads as ASCII.
    lines = head.replace(b"\0", b"").decode("ascii", "ignore").lower().splitlines()
    return any(len(LABELS & set(re.split(r"\s*[\t,;|\"]\s*", line))) >= 3 for line in lines)
