"""`rarelex.json`, which names a model's parts and files. docs/model-folder.md describes the format."""

import json
import zlib
from pathlib import Path
from typing import Any

from rarelex.core import RarelexError

FORMAT = 2
MANIFEST = "rarelex.json"


def read_manifest(folder: Path) -> dict[str, Any]:
    if not (folder / MANIFEST).is_file():
        found = f"it has no {MANIFEST}" if folder.is_dir() else "there is no such folder"
        raise RarelexError(f"{folder} is not a model: {found}. `rarelex fit --out` makes one.")
    manifest: dict[str, Any] = json.loads(inside(folder, MANIFEST).read_bytes())
    if manifest["format"] > FORMAT:
        raise newer(folder, f"model format {manifest['format']}, newer than this rarelex's {FORMAT}")
    if manifest["checksum"] != _checksum(manifest["model"]):
        raise ValueError(f"{MANIFEST} has changed since it was saved")
    return manifest


def manifest_of(model: Any) -> bytes:
    return json.dumps({"format": FORMAT, "model": model, "checksum": _checksum(model)}, indent=1).encode()


def inside(folder: Path, name: str) -> Path:
    path = folder / name
    if path.is_symlink() or not path.is_file():
        raise FileNotFoundError(f"{name} is missing, or is not a plain file")
    return path


def newer(folder: Path, what: str) -> RarelexError:
    return RarelexError(f"{folder} has {what}. Upgrade rarelex to open it.")


def damaged(folder: Path, cause: object) -> RarelexError:
    return RarelexError(
        f"The model {folder} is damaged ({cause}). Copy it again, or fit it anew into the same folder, "
        "which keeps its reviews."
    )


def _checksum(model: Any) -> int:
    return zlib.crc32(json.dumps(model).encode())
