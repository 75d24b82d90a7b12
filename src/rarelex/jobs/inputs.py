"""Vectors and pairs in the forms that callers have them, checked against each other."""

import hashlib
from collections.abc import Iterable, Sequence
from os import PathLike
from typing import Any

import numpy as np

from rarelex.core import Dictionary, Embeddings, RarelexError, Vocabulary, fold
from rarelex.core.supervision import FEWEST_SEEDS
from rarelex.jobs.pairs import load_pairs
from rarelex.jobs.vectors import load_vectors
from rarelex.translator import Translator

Location = str | PathLike[str]
Pairs = Location | Iterable[tuple[str, str]]
# A path, a (words, array) pair or gensim's KeyedVectors, which we do not import.
Vectors = Any


def as_embeddings(vectors: Vectors, max_words: int | None = None) -> Embeddings:
    return load_vectors(vectors, max_words).embeddings


def as_dictionary(
    pairs: Pairs | None, encoding: str | None = None, languages: tuple[str, str] | None = None
) -> Dictionary:
    return load_pairs(pairs, encoding, languages).pairs


def as_translator(model: Translator | Location) -> Translator:
    """For a job that takes long enough to verify the model first."""
    translator = model if isinstance(model, Translator) else Translator.load(model)
    translator.verify()
    return translator


def check_direction(pairs: Dictionary, name: str, source: Vocabulary, target: Vocabulary) -> None:
    """Refuse pairs whose columns are swapped.

    Large vocabularies hold many of each other's words, so it is the words' frequency that tells.
    """
    distinct = Dictionary.of((s, t) for s, t in pairs if fold(s) != fold(t))

    def fit(words: Sequence[str]) -> Any:
        keys = [fold(word) for word in words]
        ranks = [np.where(rows < 0, np.inf, rows) for rows in (source.find(keys), target.find(keys))]
        return (ranks[0] < ranks[1]).sum() - (ranks[0] > ranks[1]).sum()

    if len(distinct) >= FEWEST_SEEDS and fit(distinct.targets) - fit(distinct.sources) > 0.5 * len(distinct):
        first, second = next(iter(distinct))
        raise RarelexError(
            f"{name}: the columns seem to be swapped. The first column ({first!r}, ...) fits the target "
            f"vocabulary and the second ({second!r}, ...) the source. Swap them, or swap SOURCE and TARGET."
        )


def fingerprint(*inputs: Embeddings | Dictionary) -> str:
    """A short digest of the words, the pairs and a sample of the vectors."""
    digest = hashlib.sha256()
    for item in inputs:
        if isinstance(item, Dictionary):
            digest.update(repr(list(item)).encode())
        else:
            digest.update("\n".join(item.vocabulary.words).encode())
            digest.update(item.vectors[:: max(1, len(item) // 1000)].tobytes())
    return digest.hexdigest()[:8]
