"""An encoder's folder, as sentence-transformers saves one."""

import json
from pathlib import Path

import xxhash

from rarelex.core import RarelexError

# Settings, weights and vocabularies. Neither pickles nor code are among them.
NEEDED = ("*.json", "*.safetensors", "*.txt", "*.model")
_WEIGHTED = {"Transformer", "Dense", "LayerNorm"}
_KNOWN = {*_WEIGHTED, "Pooling", "Normalize"}


def checked(folder: Path, name: str) -> Path:
    """The folder, if loading it would neither run its code nor read a pickle."""
    if not folder.is_dir():
        raise RarelexError(f"The encoder {name} is not a folder. Give a model's folder, or its hub name.")
    for path, kind in _modules(folder, name):
        library, _, layer = kind.rpartition(".")
        if library.partition(".")[0] != "sentence_transformers" or layer not in _KNOWN:
            raise RarelexError(
                f"The encoder {name} has a module {kind}, which rarelex does not run. "
                "Choose a plain transformer with pooling, such as sentence-transformers/LaBSE."
            )
        if layer in _WEIGHTED and not any(path.glob("model.safetensors*")):
            raise RarelexError(
                f"The encoder {name} has no {(path / 'model.safetensors').relative_to(folder)}. Weights in "
                "other formats are pickles, which can run code. If you trust the model, convert it: "
                "SentenceTransformer(NAME).save(FOLDER)"
            )
    return folder


def digest(folder: Path) -> str:
    """Of the files that make the encoder's answers."""
    total = xxhash.xxh3_128()
    modules = {folder, *(path for path, _ in _modules(folder, str(folder)))}
    for path in sorted(file for module in modules for pattern in NEEDED for file in module.glob(pattern)):
        with path.open("rb") as file:
            while block := file.read(1 << 22):
                total.update(block)
    return total.hexdigest()


def _modules(folder: Path, name: str) -> list[tuple[Path, str]]:
    """Each module's folder and class. A bare transformer has no list of them."""
    if not (folder / "modules.json").exists():
        return [(folder, "sentence_transformers.Transformer")]
    try:
        listed = json.loads((folder / "modules.json").read_bytes())
        return [(folder / module["path"].lstrip("/"), str(module["type"])) for module in listed]
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise RarelexError(f"The encoder {name} has a damaged modules.json. Download it again.") from error
