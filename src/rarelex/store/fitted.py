"""The files of arrays and word lists. Each is named by its checksum, so none ever changes in place."""

import io
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from xxhash import xxh3_128

from rarelex.core.lines import Lines
from rarelex.store.manifest import MANIFEST, damaged, inside

FITTED = "fitted"
FILE_NAME = re.compile(r"[0-9a-f]{32}\.(npy|txt)")
# Reading a larger array for its checksum takes longer than translating a word.
_SMALL = 1 << 24


def content_of(value: Any) -> tuple[str, list[Any]]:
    """The file's name, and its bytes in blocks. An array is not copied."""
    if isinstance(value, Lines):
        suffix, blocks = "txt", [value.content]
    else:
        array, header = np.ascontiguousarray(value), io.BytesIO()
        np.lib.format.write_array_header_1_0(header, np.lib.format.header_data_from_array_1_0(array))
        suffix, blocks = "npy", [header.getvalue(), array.reshape(-1).view(np.uint8).data]  # type: ignore[list-item]
    digest = xxh3_128()
    for block in blocks:
        digest.update(block)
    return f"{digest.hexdigest()}.{suffix}", blocks


def is_whole(path: Path) -> bool:
    return path.is_file() and _matches(path.name, _mapped(path))


@dataclass
class Files:
    """Opens a model's files. It checks each at once, but for large arrays, which wait for `verify`."""

    folder: Path
    opened: dict[str, Any] = field(default_factory=dict)
    unverified: dict[str, Any] = field(default_factory=dict)

    def open(self, name: str, size: int) -> Any:
        if not FILE_NAME.fullmatch(name):
            raise ValueError(f"{name!r} is not the name of a model's file")
        if name not in self.opened:
            path = inside(self.folder / FITTED, name)
            content = _mapped(path)
            if len(content) == size > _SMALL and path.suffix == ".npy":
                self.unverified[name] = content
            elif not _matches(name, content):
                raise ValueError(f"{name} has changed since it was saved")
            is_words = path.suffix == ".txt"
            self.opened[name] = Lines(bytes(content)) if is_words else mapped_array(path)
        return self.opened[name]

    def verify(self) -> None:
        """It reads the mapped memory, which stays valid if a newer model has replaced the files."""
        for name, content in list(self.unverified.items()):
            if not _matches(name, content):
                raise damaged(self.folder, f"{name} has changed since it was saved")
        self.unverified.clear()

    def verify_if_touched(self) -> None:
        """A file that is newer than the manifest was copied or written to. Once verified, it no longer is."""
        manifest = self.folder / MANIFEST
        saved = manifest.stat().st_mtime_ns
        if any((self.folder / FITTED / name).stat().st_mtime_ns > saved for name in self.unverified):
            self.verify()
            with suppress(OSError):
                manifest.touch()


def mapped_array(path: Path) -> Any:
    return np.asarray(np.load(path, mmap_mode="r", allow_pickle=False))


def _mapped(path: Path) -> Any:
    return np.memmap(path, mode="r") if path.stat().st_size > _SMALL else path.read_bytes()


def _matches(name: str, content: Any) -> bool:
    return name.startswith(xxh3_128(content).hexdigest())
