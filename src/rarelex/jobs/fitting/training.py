"""The second step of `fit`: vectors from the texts. Those that are finished outlast an interruption."""

import hashlib
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from rarelex.core import Corpus, Embeddings, progress
from rarelex.engine.threads import cores
from rarelex.formats.limits import check_memory
from rarelex.formats.outputs import protected
from rarelex.formats.outputs.atomic import atomic_file
from rarelex.jobs.fitting.reading import Inputs, VectorPair
from rarelex.jobs.inputs import Location
from rarelex.training.counting import count_vectors
from rarelex.training.vectors import KINDS, Training, embeddings_of, train_vectors
from rarelex.translator.settings import Settings


def train(inputs: Inputs, settings: Settings, keep: Location | None) -> list[VectorPair]:
    """A pair of each kind that the preset names, then the user's own."""
    if inputs.texts is None:
        return inputs.vectors

    def trained(text: Corpus, kind: str, side: str) -> Embeddings:
        if kind == "counted":
            with progress(f"Counting the company of the {side}'s words"):
                return count_vectors(text).head(settings.max_words)
        label = f"Training {kind} on the {side}"
        return kept_or_trained(text, Training(kind), keep, label).head(settings.max_words)

    source, target = inputs.texts
    kinds = settings.kinds
    return [*((trained(source, k, "source"), trained(target, k, "target")) for k in kinds), *inputs.vectors]


def train_within_memory(corpus: Corpus, training: Training, label: str) -> Embeddings:
    check_memory(training.bytes_needed(corpus), label)
    return train_vectors(corpus, training, label, cores())


def discard_checkpoints(keep: Location) -> None:
    """Remove what `train` kept, and the folder if that was all."""
    for kind in KINDS:
        for path in Path(keep).glob(f"{kind}-*.npz"):
            path.unlink(missing_ok=True)
    with suppress(OSError):
        Path(keep).rmdir()


def kept_or_trained(corpus: Corpus, training: Training, keep: Location | None, label: str) -> Embeddings:
    if keep is None:
        return train_within_memory(corpus, training, label)
    digest = hashlib.sha256(repr((training, corpus.vocabulary.keys)).encode())
    for array in (corpus.tokens, corpus.counts):
        digest.update(array.data)
    path = Path(keep) / f"{training.kind}-{digest.hexdigest()[:16]}.npz"
    with suppress(OSError, BadZipFile, KeyError, ValueError, EOFError), np.load(path) as kept:
        return embeddings_of(corpus, kept["rows"], kept["vectors"], kept["buckets"])
    embeddings = train_within_memory(corpus, training, label)
    buckets = embeddings.subwords.buckets if embeddings.subwords else embeddings.vectors[:0]
    with atomic_file(path, protected.anything) as temporary:
        rows = corpus.vocabulary.find(embeddings.vocabulary.keys)
        np.savez(temporary, rows=rows, vectors=embeddings.vectors, buckets=buckets)
    return embeddings
