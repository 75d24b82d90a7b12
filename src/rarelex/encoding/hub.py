"""Encoders from the Hugging Face hub, by way of its client's cache."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from huggingface_hub import constants, errors, hf_hub_download, snapshot_download
from tqdm import tqdm

from rarelex.core import RarelexError, progress, warn
from rarelex.core.messages import Advance
from rarelex.encoding.folder import NEEDED
from rarelex.formats.limits import in_units

_WANTED: dict[str, Any] = {"allow_patterns": list(NEEDED), "ignore_patterns": ["onnx/*", "openvino/*"]}


def snapshot(name: str, revision: str | None) -> Path:
    """The folder of a commit, named after it. One that is in the cache needs no network."""
    try:
        with suppress(errors.LocalEntryNotFoundError):
            return _cached(name, revision)
        return _download(name, revision)
    except (errors.HFValidationError, errors.RepositoryNotFoundError, errors.RevisionNotFoundError) as error:
        raise RarelexError(
            f"The encoder {name} is neither a folder nor a model that the Hugging Face hub offers you"
            f"{f' at revision {revision}' if revision else ''}. Check its name; sentence-transformers/LaBSE "
            "is one."
        ) from error
    except Exception as error:  # The client passes on those of whichever HTTP library it is built on.
        raise RarelexError(
            f"The encoder {name} is not on this machine, and could not be downloaded "
            f"({str(error).strip().partition(chr(10))[0][:160]}). Check its name and the network, and try "
            f"again. Or run `hf download {name} --local-dir FOLDER` elsewhere, and give that folder."
        ) from error


def _cached(name: str, revision: str | None) -> Path:
    return Path(snapshot_download(name, revision=revision, local_files_only=True, **_WANTED))


def _download(name: str, revision: str | None) -> Path:
    quiet = _bar(lambda amount: None)
    files = snapshot_download(name, revision=revision, dry_run=True, tqdm_class=quiet, **_WANTED)
    missing = [file for file in files if file.will_download]
    size = sum(file.file_size or 0 for file in missing)
    warn(f"Downloading the encoder {name}, {in_units(size)}, once, to {constants.HF_HUB_CACHE}")
    with progress("Downloading the encoder", size) as advance:
        for file in missing:
            hf_hub_download(name, file.filename, revision=file.commit_hash, tqdm_class=_bar(advance))
    # Only this call records which commit the name stands for.
    return Path(snapshot_download(name, revision=revision, tqdm_class=quiet, **_WANTED))


def _bar(advance: Advance) -> Any:
    """A progress bar for the client that prints nothing, and tells ours instead."""

    class Silent(tqdm):  # type: ignore[misc]
        def __init__(self, *arguments: Any, **options: Any) -> None:
            super().__init__(*arguments, **options | {"disable": True})

        def update(self, n: float | None = 1) -> None:
            advance(n or 0)

    return Silent
