"""Rows that are not a word's own vector: entities, word pieces, tags and copies. And rows out of order."""

import re
from collections.abc import Sequence
from itertools import islice, pairwise

import numpy as np

from rarelex.core import Embeddings, RarelexError, warn
from rarelex.core.vocabulary import fold_all
from rarelex.formats.notes import Notes, quoted

_WORD_START = "▁"  # SentencePiece marks the first piece of a word; WordPiece marks the others, as ##ing.
_PIECE = re.compile(r"▁|##[^\W\d_]")
_SPECIAL = re.compile(r"\[([A-Z]+|unused\d+)\]$|<(unk|pad|s|mask)>$")
_TAG = re.compile(r"(?<=.)\|[A-Z_]{1,12}$")
_MANY = 0.05
_FEW_COPIES = 0.01
_FEWEST, _SAMPLE = 30, 100


def only_words(name: str, embeddings: Embeddings, notes: Notes) -> Embeddings:
    """Without Wikipedia2Vec's entities and a tokeniser's pieces, and without the tags of sense2vec."""
    words = embeddings.vocabulary.words
    text = "\n".join(words)
    has_tags = text.count("|") > _MANY * len(words)
    if not has_tags and not any(mark in text for mark in ("ENTITY/", _WORD_START, "\n##")):
        return embeddings
    pieces = [word for word in words if _PIECE.match(word)]
    if is_of_pieces := len(pieces) > _MANY * len(words):
        warn(
            f"{name} is a vocabulary of word pieces, such as {quoted(pieces[len(pieces) // 2])}, so it lacks "
            "most rare words, and some of its words are fragments. Vectors of whole words translate better."
        )
    starts_are_marked = 2 * text.count(_WORD_START) > len(words)
    mended = []
    for word in words:
        is_piece = not word.startswith(_WORD_START) if starts_are_marked else _PIECE.match(word)
        if word.startswith("ENTITY/"):
            notes.add("skipped as entities, not words", quoted(word))
            word = ""
        elif is_piece or (is_of_pieces and _SPECIAL.match(word)):
            notes.add("skipped as word pieces", quoted(word))
            word = ""
        elif has_tags and (tag := _TAG.search(word)):
            notes.add("read without their tag, and only in their first sense", quoted(word))
            word = word[: tag.start()]
        mended.append(word.removeprefix(_WORD_START))
    if not any(mended):
        raise RarelexError(f"{name} holds no words: {notes}.")
    return embeddings if mended == words else embeddings.renamed(mended, fold_all(mended))


def without_copies(embeddings: Embeddings, notes: Notes) -> Embeddings:
    """Pruned vectors give a rare word the row of a common one. It would teach and answer as that word.

    A few equal rows do no harm, and stay.
    """
    vectors = embeddings.vectors
    starts = np.ascontiguousarray(vectors[:, :4]).view(np.uint32).astype(np.uint64)
    sketches = starts @ np.uint64(0x9E3779B97F4A7C15) ** np.arange(starts.shape[1], dtype=np.uint64)
    _, group, sizes = np.unique(sketches, return_inverse=True, return_counts=True)
    owners: dict[bytes, int] = {}
    alike = np.flatnonzero(sizes[group] > 1).tolist()
    copies = [row for row in alike if owners.setdefault(vectors[row].tobytes(), row) != row]
    are_many = len(copies) > _FEW_COPIES * len(vectors)
    what = (
        "skipped for sharing the vector of an earlier word" if are_many else "share an earlier word's vector"
    )
    for row in copies:
        notes.add(what, quoted(embeddings.vocabulary.words[row]), expected=not are_many)
    return embeddings.taking(np.delete(np.arange(len(vectors)), copies)) if are_many else embeddings


def is_alphabetical(keys: Sequence[str]) -> bool:
    """In either direction, and both at the top and throughout, since lists by frequency may sort their ties.

    Four steps in five are enough, as tools differ on capitals and accents. By chance, half of them rise.
    """
    top = list(islice(filter(str.isalpha, keys), _SAMPLE))
    spread = list(filter(str.isalpha, keys[:: max(1, len(keys) // (2 * _SAMPLE))]))
    return all(
        len(words) >= _FEWEST and not 0.2 < np.mean([a < b for a, b in pairwise(words)]) < 0.8
        for words in (top, spread)
    )
