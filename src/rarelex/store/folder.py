"""The model folder: a JSON manifest that describes a tree of parts, and a file for each array or word list.

Only the classes that the caller lists can be built, and only plain files inside the folder are read.
"""

import json
import re
import zlib
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np

from rarelex.core import RarelexError
from rarelex.core.lines import Lines

FORMAT = 1
MANIFEST = "rarelex.json"
# Reading the large arrays for a checksum would undo the memory mapping, so their size has to do.
_LARGEST_CHECKED = 1 << 24
# These lists are long, and little of them is read, so they stay bytes.
_VOCABULARY = ("-words.txt", "-keys.txt")
_FILE_NAME = re.compile(r"\d+-\w+\.(npy|txt)")


def save(root: object, path: Path, classes: Mapping[str, type]) -> None:
    from rarelex.formats.outputs.atomic import atomic_folder

    with atomic_folder(path, marker=MANIFEST, own=_FILE_NAME.pattern) as folder:
        writer = _Writer(folder, {cls: name for name, cls in classes.items()})
        tree = writer.node(root, "model")
        manifest = {"format": FORMAT, "model": tree, "checksum": _checksum(tree)}
        (folder / MANIFEST).write_text(json.dumps(manifest, indent=1), encoding="utf-8")


def load(path: Path, classes: Mapping[str, type]) -> Any:
    if not (path / MANIFEST).is_file():
        found = f"it has no {MANIFEST}" if path.is_dir() else "a model is a folder, and this is none"
        raise RarelexError(f"{path} is not a model: {found}. `rarelex fit --out` makes one.")
    try:
        manifest = json.loads(_inside(path, MANIFEST).read_bytes())
        if manifest["format"] > FORMAT:
            raise RarelexError(
                f"{path} has model format {manifest['format']}, newer than this rarelex's {FORMAT}. "
                "Upgrade rarelex to open it."
            )
        if manifest["checksum"] != _checksum(manifest["model"]):
            raise ValueError(f"{MANIFEST} has changed since it was saved")
        return _Reader(path, classes).value(manifest["model"])
    except RarelexError:
        raise
    except (OSError, ValueError, LookupError, TypeError, EOFError, RecursionError) as error:
        raise RarelexError(
            f"The model {path} is damaged ({error}). Copy it again, or fit it anew."
        ) from error


class _Writer:
    def __init__(self, folder: Path, names: Mapping[type, str]) -> None:
        self.folder, self.names = folder, names
        self.numbers: dict[int, int] = {}

    def node(self, value: Any, field: str) -> Any:
        if value is None or isinstance(value, bool | int | float | str):
            return value
        if isinstance(value, dict):
            return {"json": json.loads(json.dumps(value))}
        if isinstance(value, tuple):
            return [self.node(item, field) for item in value]
        if id(value) in self.numbers:
            return {"same": self.numbers[id(value)]}
        number = self.numbers[id(value)] = len(self.numbers)
        if isinstance(value, np.ndarray | list | Lines):
            return {"number": number, **self.file(value, f"{number}-{field}")}
        parts = {part.name: self.node(getattr(value, part.name), part.name) for part in fields(value)}
        return {"number": number, "class": self.names[type(value)], "fields": parts}

    def file(self, value: Any, stem: str) -> dict[str, Any]:
        if not isinstance(value, np.ndarray):
            path = self.folder / f"{stem}.txt"
            path.write_bytes(Lines.of(value).content)
        else:
            path = self.folder / f"{stem}.npy"
            np.save(path, value, allow_pickle=False)
        return {"file": path.name, "fingerprint": _fingerprint(path)}


class _Reader:
    def __init__(self, folder: Path, classes: Mapping[str, type]) -> None:
        self.folder, self.classes = folder, classes
        self.values: dict[int, Any] = {}

    def value(self, node: Any) -> Any:
        match node:
            case list():
                return tuple(map(self.value, node))
            case {"json": value}:
                return value
            case {"same": number}:
                return self.values[number]
            case {"number": number, "file": name, "fingerprint": fingerprint}:
                self.values[number] = self.file(name, fingerprint)
            case {"number": number, "class": name, "fields": dict(parts)}:
                self.values[number] = self.classes[name](**{k: self.value(v) for k, v in parts.items()})
            case _:
                return node
        return self.values[number]

    def file(self, name: str, fingerprint: list[int]) -> Any:
        if not _FILE_NAME.fullmatch(name):
            raise ValueError(f"{name!r} is not the name of a model's file")
        path = _inside(self.folder, name)
        if _fingerprint(path) != fingerprint:
            raise ValueError(f"{name} has changed since it was saved")
        if path.suffix == ".txt":
            lines = Lines(path.read_bytes())
            return lines if name.endswith(_VOCABULARY) else list(lines)
        return np.asarray(np.load(path, mmap_mode="r", allow_pickle=False))


def _inside(folder: Path, name: str) -> Path:
    path = folder / name
    if path.is_symlink() or not path.is_file():
        raise ValueError(f"{name} is missing, or is not a plain file")
    return path


def _fingerprint(path: Path) -> list[int]:
    size = path.stat().st_size
    is_checked = size <= _LARGEST_CHECKED or path.suffix == ".txt"
    return [size, zlib.crc32(path.read_bytes()) if is_checked else 0]


def _checksum(tree: Any) -> int:
    return zlib.crc32(json.dumps(tree).encode())
