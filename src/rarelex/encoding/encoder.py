"""An encoder as a model stores it: which one, and exactly which version."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from importlib.util import find_spec
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from rarelex.core import Floats, RarelexError, progress, unit
from rarelex.encoding import cache, folder
from rarelex.engine.placement import check_device
from rarelex.engine.threads import slices

if TYPE_CHECKING:
    from rarelex.encoding.runner import Runner

# Terms between two writes to the cache: some seconds of work.
_STRETCH = 4096


@dataclass(frozen=True)
class Encoder:
    """A name on the Hugging Face hub with its commit, or a folder's absolute path with its files' digest."""

    name: str
    revision: str

    @classmethod
    def open(cls, name: str | PathLike[str]) -> "Encoder":
        """Find the encoder's files. If they have to be downloaded, a warning states their size first."""
        _require_extra(name)
        if (path := Path(name).expanduser()).exists() or path.is_absolute() or not isinstance(name, str):
            return cls(str(path.resolve()), folder.digest(folder.checked(path, str(name))))
        from rarelex.encoding.hub import snapshot

        return cls(name, folder.checked(snapshot(name, None), name).name)

    def embed(
        self, terms: Sequence[str], *, keep: str | PathLike[str] | None = None, device: str = "cpu"
    ) -> Floats:
        """(terms, dimension) unit rows. The network is loaded only for terms that the folder `keep` lacks.

        A row does not depend on the other terms, nor on whether it was kept.
        """
        if len(terms) == 0:
            return np.empty((0, _loaded(self, device).dimension), np.float32)
        file = None if keep is None else Path(keep) / f"{self.revision}.sqlite"
        rows = cache.kept(file, terms) if file else {}
        # Terms of similar length together make full batches.
        if missing := sorted(dict.fromkeys(term for term in terms if term not in rows), key=len):
            runner = _loaded(self, device)
            with progress("Embedding terms", len(missing)) as advance:
                for part in slices(len(missing), _STRETCH):
                    vectors = runner.vectors(missing[part], advance).astype(cache.STORED)
                    rows |= (fresh := dict(zip(missing[part], vectors, strict=True)))
                    if file:
                        cache.add(file, fresh)
        return unit(np.array([rows[term] for term in terms], np.float32))

    def _folder(self) -> Path:
        if not (path := Path(self.name)).is_absolute():
            from rarelex.encoding.hub import snapshot

            return folder.checked(snapshot(self.name, self.revision), self.name)
        if folder.digest(folder.checked(path, self.name)) != self.revision:
            raise RarelexError(
                f"The files of the encoder {path} have changed since the model was fitted. "
                "Put the earlier ones back, or fit the model again."
            )
        return path


@lru_cache(maxsize=1)
def _loaded(encoder: Encoder, device: str) -> "Runner":
    _require_extra(encoder.name)
    check_device(device)
    files = encoder._folder()
    with progress("Loading the encoder"):
        from rarelex.encoding.runner import Runner

        return Runner(files, encoder.name, device)


def _require_extra(name: object) -> None:
    if find_spec("sentence_transformers") is None:
        raise RarelexError(
            f"The encoder {name} needs sentence-transformers, which is not installed. "
            "In rarelex's folder, run: pip install '.[encoder]'"
        )
