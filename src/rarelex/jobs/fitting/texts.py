"""From the user's text files to corpora and trained vectors."""

import hashlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from rarelex.core import Embeddings, RarelexError, Vocabulary
from rarelex.core.corpus import Corpus
from rarelex.engine.threads import cores
from rarelex.formats.limits import check_memory
from rarelex.formats.outputs.atomic import atomic_file
from rarelex.formats.texts.files import read_paragraphs
from rarelex.jobs.inputs import Location
from rarelex.language.indexing import index_text
from rarelex.language.segmentation import is_run_together
from rarelex.terms.phrases import with_phrases
from rarelex.training.vectors import KINDS, Training, embeddings_of, train_vectors, trained_rows

FEWEST_WORDS = 10_000
FEWEST_TRAINED = 100
_MOST_RUN_TOGETHER = 0.1


@dataclass(frozen=True)
class Texts:
    """The two corpora, and their source and target vectors of each kind."""

    source: Corpus
    target: Corpus
    spaces: list[tuple[Embeddings, Embeddings]]


def learn_texts(
    source: Location,
    target: Location,
    kinds: Sequence[str] = KINDS[:1],
    *,
    keep: Location | None = None,
    encoding: str | None = None,
    check: Callable[[Vocabulary, Vocabulary], None] = lambda source, target: None,
) -> Texts:
    """Read both texts, let `check` refuse their vocabularies, then train.

    Finished spaces are left in, and taken from, the folder `keep`.
    """
    for path in (source, target):  # A mistyped target should not wait for the source to be read.
        if not Path(path).exists():
            raise RarelexError(f"{path}: there is no such file or folder.")
    left, right = read_corpus(source, encoding), read_corpus(target, encoding)
    check(left.vocabulary, right.vocabulary)
    spaces = [
        (
            kept_or_trained(left, Training(kind), keep, f"Training {kind} on the source"),
            kept_or_trained(right, Training(kind), keep, f"Training {kind} on the target"),
        )
        for kind in kinds
    ]
    return Texts(with_phrases(left, spaces[0][0]), with_phrases(right, spaces[0][1]), spaces)


def read_corpus(path: Location, encoding: str | None = None) -> Corpus:
    corpus = index_text(read_paragraphs(path, encoding=encoding))
    words, trained = int(corpus.counts[corpus.is_word].sum()), len(trained_rows(corpus))
    runs = [row for row, key in enumerate(corpus.vocabulary.keys) if is_run_together(key)]
    if corpus.counts[runs].sum() > _MOST_RUN_TOGETHER * words:
        raise RarelexError(
            f"{path} has no spaces between its words, as in {corpus.vocabulary.words[runs[0]][:30]!r}. "
            "Split it into words with a segmenter for its language first."
        )
    if words < FEWEST_WORDS or trained < FEWEST_TRAINED:
        raise RarelexError(
            f"{path} has too little text to train on: {words:,} words, {trained:,} of them distinct and seen "
            f"three times. At least {FEWEST_WORDS:,} and {FEWEST_TRAINED} are needed, and vectors get useful "
            "from about a million words."
        )
    return corpus


def train_within_memory(corpus: Corpus, training: Training, label: str) -> Embeddings:
    check_memory(training.bytes_needed(corpus), label)
    return train_vectors(corpus, training, label, cores())


def discard_spaces(keep: Location) -> None:
    """Remove what `learn_texts` kept, and the folder if that was all."""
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
    with atomic_file(path) as temporary:
        rows = corpus.vocabulary.find(embeddings.vocabulary.keys)
        np.savez(temporary, rows=rows, vectors=embeddings.vectors, buckets=buckets)
    return embeddings
