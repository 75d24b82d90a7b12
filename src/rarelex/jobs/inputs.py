"""Vectors and pairs in the forms that callers have them, checked against each other."""

import hashlib
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from rarelex.core import Dictionary, Embeddings, RarelexError, Subwords, Vocabulary, fold
from rarelex.core.supervision import FEWEST_SEEDS
from rarelex.formats.terms.dictionaries import read_dictionary
from rarelex.formats.vectors.files import read_vectors
from rarelex.translator import Translator

Location = str | PathLike[str]
Pairs = Location | Iterable[tuple[str, str]]
# A path, a (words, array) pair or gensim's KeyedVectors, which we do not import.
Vectors = Any


def as_embeddings(vectors: Vectors, max_words: int | None = None) -> Embeddings:
    if isinstance(vectors, str | PathLike):
        if Path(vectors).is_dir():
            raise RarelexError(
                f"{vectors} is a folder, not a vector file. For folders of text, use fit --text."
            )
        return read_vectors(Path(vectors), max_words=max_words)
    if isinstance(vectors, Embeddings):
        return vectors.head(max_words)
    if hasattr(vectors, "index_to_key"):
        buckets = getattr(vectors, "vectors_ngrams", ())
        subwords = Subwords(np.asarray(buckets), vectors.min_n, vectors.max_n) if len(buckets) else None
        return _from_array(vectors.index_to_key, vectors.vectors, subwords).head(max_words)
    if isinstance(vectors, tuple | list) and len(vectors) == 2:
        return _from_array(vectors[0], vectors[1], None).head(max_words)
    raise RarelexError(f"Expected a path, (words, array) or KeyedVectors, but got {type(vectors).__name__}.")


def _from_array(words: Sequence[object], array: Any, subwords: Subwords | None) -> Embeddings:
    matrix = np.asarray(array, np.float32)
    if matrix.ndim != 2 or len(matrix) != len(words):
        raise RarelexError(
            f"{len(words):,} words, but an array of shape {matrix.shape}. Give one row a word."
        )
    rows: dict[str, int] = {}
    for row in np.flatnonzero(np.isfinite(matrix).all(axis=1) & matrix.any(axis=1)).tolist():
        if words[row] is not None and "\n" not in str(words[row]):
            rows.setdefault(fold(str(words[row])), row)
    if not rows:
        raise RarelexError("No word has a usable vector: every row is zero or not finite.")
    kept = list(rows.values())
    matrix = matrix if len(kept) == len(matrix) else matrix[kept]
    return Embeddings(Vocabulary([str(words[row]) for row in kept]), matrix, None, subwords)


def as_dictionary(
    pairs: Pairs | None, encoding: str | None = None, languages: tuple[str, str] | None = None
) -> Dictionary:
    if isinstance(pairs, str | PathLike):
        return read_dictionary(Path(pairs), encoding=encoding, languages=languages)
    listed = list(pairs.items() if isinstance(pairs, dict) else pairs or ())
    for pair in listed:
        if isinstance(pair, str) or len(pair) != 2 or not all(isinstance(w, str) and w.strip() for w in pair):
            raise RarelexError(f"Expected pairs of a source and a target word, but got {pair!r}.")
    return Dictionary.of((" ".join(source.split()), " ".join(target.split())) for source, target in listed)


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
