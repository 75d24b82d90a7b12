"""The inputs of papers.py, and the cache that lets it resume."""

import pickle
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TypeVar

from rarelex.core import Embeddings
from rarelex.formats.outputs.atomic import atomic_file
from rarelex.formats.texts.files import read_paragraphs
from rarelex.language.indexing import index_text
from rarelex.training.vectors import Training, train_vectors

DIMENSION, EPOCHS = 100, 5
T = TypeVar("T")


@dataclass(frozen=True)
class Store:
    data: Path
    vectors: Path
    cache: Path

    def step(self, name: str, compute: Callable[[], T]) -> T:
        """The result of `compute`, from an earlier run if there was one. The pickles are our own."""
        path = self.cache / f"{name}.pickle"
        if not path.exists():
            started = time.monotonic()
            result = compute()
            self.cache.mkdir(parents=True, exist_ok=True)
            with atomic_file(path) as temporary:
                temporary.write_bytes(pickle.dumps(result))
            print(f"{name}: {time.monotonic() - started:.0f} s", file=sys.stderr)
        return pickle.loads(path.read_bytes())

    def trained(self, language: str, kind: str, half: int | None = None) -> Embeddings:
        """Vectors of the software corpus, or of its odd (`half` 1) or even (2) paragraphs."""

        def train() -> Embeddings:
            paragraphs = read_paragraphs(self.data / "software" / f"{language}.txt.xz")
            corpus = index_text(islice(paragraphs, half - 1, None, 2) if half else paragraphs)
            return train_vectors(corpus, Training(kind, DIMENSION, EPOCHS))

        return self.step(f"{language}{half or ''}.{kind}", train)
