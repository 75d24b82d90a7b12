"""One language's vectors in the forms that callers have them, repaired where they would mislead."""

from collections.abc import Sequence
from os import PathLike, fspath
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import regex

from rarelex.core import Embeddings, RarelexError, Subwords, Vocabulary, warn
from rarelex.core.vocabulary import fold_all
from rarelex.formats.notes import Notes, remarks
from rarelex.formats.vectors.files import VectorFile, read_vector_file
from rarelex.formats.vectors.repairs import is_alphabetical, only_words, without_copies
from rarelex.jobs.inspection import Inspection
from rarelex.language import Language
from rarelex.language.vocabularies import language_of

# A path, a (words, array) pair or gensim's KeyedVectors, which we do not import.
Vectors = Any

_SHOWN = 20
# A list of frequencies would take "-die" for "die".
_STRAY_MARK = regex.compile(r"^\W|\W$")


class LoadedVectors(NamedTuple):
    embeddings: Embeddings
    language: Language
    inspection: Inspection


def load_vectors(vectors: Vectors, max_words: int | None = None, code: str = "") -> LoadedVectors:
    """Most frequent word first, under the keys of their language. With no `code`, that is recognised."""
    is_file = isinstance(vectors, str | PathLike)
    name = fspath(vectors) if is_file else "The array of vectors"
    notes = Notes(name)
    with remarks() as heard:
        kind, embeddings = _read(vectors, max_words)
        is_sorted = is_alphabetical(embeddings.vocabulary.keys)
        if is_sorted and len(embeddings) == max_words and (not is_file or Path(name).is_file()):
            heard.clear()
            kind, embeddings = _read(vectors, None)  # Its first words are not its commonest.
        embeddings = only_words(name, embeddings, notes)
        language = Language.of(code) if code else language_of(embeddings.vocabulary, not is_sorted)
        embeddings = _under_own_keys(embeddings, language)
        if is_sorted:
            embeddings = _by_frequency(name, embeddings, language)
        embeddings = without_copies(embeddings.head(max_words), notes)
        notes.report()
    counts = {"words": len(embeddings), "dimensions": embeddings.vectors.shape[1]}
    counts |= {"subword buckets": len(embeddings.subwords.buckets)} if embeddings.subwords else {}
    first = zip(embeddings.vocabulary.words[:_SHOWN], embeddings.vectors, strict=False)
    rows = [(word, " ".join(f"{value:.4g}" for value in vector[:4]) + " ...") for word, vector in first]
    inspection = Inspection(
        name, f"vectors ({kind})", [language.code], counts, ("word", "vector"), rows, heard
    )
    return LoadedVectors(embeddings, language, inspection.announced())


def _read(vectors: Vectors, max_words: int | None) -> VectorFile:
    if isinstance(vectors, str | PathLike):
        if Path(vectors).is_dir():
            raise RarelexError(
                f"{vectors} is a folder, not a vector file. For folders of text, use fit --text."
            )
        return read_vector_file(Path(vectors), max_words)
    if isinstance(vectors, Embeddings):
        embeddings = vectors
    elif hasattr(vectors, "index_to_key"):
        buckets = np.asarray(getattr(vectors, "vectors_ngrams", ()))
        cased = any(str(word) != str(word).lower() for word in vectors.index_to_key)
        subwords = Subwords(buckets, vectors.min_n, vectors.max_n, cased) if len(buckets) else None
        embeddings = _from_array(vectors.index_to_key, vectors.vectors, subwords)
    elif isinstance(vectors, tuple | list) and len(vectors) == 2:
        embeddings = _from_array(vectors[0], vectors[1], None)
    else:
        raise RarelexError(
            f"Expected a path, (words, array) or KeyedVectors, but got {type(vectors).__name__}."
        )
    return VectorFile("in memory", embeddings.head(max_words))


def _from_array(words: Sequence[object], array: Any, subwords: Subwords | None) -> Embeddings:
    matrix = np.asarray(array, np.float32)
    if matrix.ndim != 2 or len(matrix) != len(words):
        raise RarelexError(
            f"{len(words):,} words, but an array of shape {matrix.shape}. Give one row a word."
        )
    usable = np.atleast_1d(np.isfinite(matrix).all(axis=1) & matrix.any(axis=1))
    spelt = [
        str(word) if is_usable and word is not None and "\n" not in str(word) else ""
        for word, is_usable in zip(words, usable, strict=True)
    ]
    if not any(spelt):
        raise RarelexError("No word has a usable vector: every row is zero or not finite.")
    keys = fold_all(spelt)
    return Embeddings(Vocabulary(spelt, keys), matrix, None, subwords).renamed(spelt, keys)


def _under_own_keys(embeddings: Embeddings, language: Language) -> Embeddings:
    """Readers fold as most languages do."""
    words = embeddings.vocabulary.words
    if language.fold("Iİ") == Language().fold("Iİ"):
        return embeddings
    return embeddings.renamed(words, language.fold("\n".join(words)).split("\n"))


def _by_frequency(name: str, embeddings: Embeddings, language: Language) -> Embeddings:
    found = f"{name} has its words in alphabetical order, but their order is taken as frequency"
    if language.zipf("a") is None:
        cause = f"No frequencies are known for {language.name}" + ("" if language.code else " (--languages)")
        warn(f"{found}, so the model will be worse. {cause}: put the commonest words first.")
        return embeddings
    warn(f"{found}, so they were ordered by how common they are in {language.name}.")
    words = embeddings.vocabulary.words
    zipfs = np.array([0 if _STRAY_MARK.search(word) else language.zipf(word) for word in words])
    return embeddings.taking(np.argsort(-zipfs, kind="stable"))
