"""Vectors from one language's text."""

from pathlib import Path

from rarelex.core import RarelexError
from rarelex.formats.outputs import protected
from rarelex.formats.outputs.atomic import check_writable
from rarelex.formats.vectors.files import write_vectors
from rarelex.jobs.fitting.texts import read_corpus
from rarelex.jobs.fitting.training import train_within_memory
from rarelex.jobs.inputs import Location
from rarelex.training.vectors import KINDS, Training


def train(
    text: Location,
    out: Location,
    *,
    kind: str = KINDS[0],
    dimension: int = 100,
    epochs: int | None = None,
    encoding: str | None = None,
) -> None:
    """Train vectors on a text file or a folder of them, and write them to `out`.

    `kind` is fasttext-skipgram, fasttext-cbow, word2vec-skipgram or word2vec-cbow. A `.bin` file of the
    fastText kinds also holds the counts and the subword vectors. Small texts get more `epochs` by default.
    """
    training = Training(kind, dimension, epochs)
    check_writable(out, replaces=protected.vectors)
    if Path(out).exists() and Path(out).resolve().is_relative_to(Path(text).resolve()):
        raise RarelexError(f"{out} is, or lies among, the text to train on. Choose another --out.")
    corpus = read_corpus(text, encoding)
    write_vectors(train_within_memory(corpus, training, f"Training {kind}"), Path(out))
