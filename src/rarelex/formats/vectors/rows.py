"""What every vector format yields, and the one place where it becomes Embeddings."""

from collections.abc import Generator, Sequence
from contextlib import closing, suppress
from typing import NamedTuple

import numpy as np

from rarelex.core import Embeddings, Floats, Ints, RarelexError, Subwords, Vocabulary, progress
from rarelex.core.vocabulary import fold_all
from rarelex.formats.limits import MAX_WORD, check_memory
from rarelex.formats.notes import Notes


class Batch(NamedTuple):
    """Rows as the file has them. `places` are their line or row numbers."""

    words: list[bytes]
    vectors: Floats
    places: Sequence[int]


class Rows(NamedTuple):
    """`expected` is how many rows to make room for; 0 if the file does not say."""

    kind: str
    batches: Generator[Batch]
    dimension: int
    expected: int
    unit: str = "row"
    counts: Ints | None = None
    subwords: Subwords | None = None


def collect(name: str, rows: Rows, max_words: int | None) -> Embeddings:
    """The first `max_words` usable rows. Of words that fold alike, the first is the usual spelling."""
    room = min(rows.expected, max_words or rows.expected)
    check_memory(room * rows.dimension * 4, f"Loading {name}")
    matrix = np.empty((room, rows.dimension), np.float32)
    sieve = _Sieve(name, rows.unit, max_words)
    counts = []
    with closing(rows.batches), progress(f"Reading {name}", room or None) as advance:
        for batch in rows.batches:
            start, kept = len(sieve.spellings), sieve.keep(batch)
            stop = start + len(kept)
            if stop > len(matrix):
                check_memory(stop * rows.dimension * 4, f"Loading {name}")
                matrix.resize((stop + stop // 16, rows.dimension), refcheck=False)
            matrix[start:stop] = batch.vectors if len(kept) == len(batch.words) else batch.vectors[kept]
            if rows.counts is not None:
                counts.append(rows.counts[np.asarray(batch.places)[kept] - 1])
            advance(len(batch.words))
            if stop == max_words:
                break
    if not sieve.spellings:
        raise RarelexError(f"{name} holds no usable vectors: {str(sieve.notes) or 'it has no rows'}.")
    sieve.notes.report()
    matrix.resize((len(sieve.spellings), rows.dimension), refcheck=False)
    words, keys = list(sieve.spellings.values()), list(sieve.spellings)
    vocabulary = Vocabulary(words, words if keys == words else keys)
    return Embeddings(vocabulary, matrix, np.concatenate(counts) if counts else None, rows.subwords)


class _Sieve:
    def __init__(self, name: str, unit: str, max_words: int | None) -> None:
        self._name, self._unit, self._max_words = name, unit, max_words
        self.spellings: dict[str, str] = {}
        self.notes = Notes(name)

    def keep(self, batch: Batch) -> list[int]:
        """The batch's rows that bring a new word."""
        # Squared lengths also catch values so large or small that normalising them would fail.
        with np.errstate(all="ignore"):
            lengths = np.einsum("nd,nd->n", batch.vectors, batch.vectors)
        usable = (np.isfinite(lengths) & (lengths > 0)).tolist()
        kept, spellings = [], self.spellings
        words = self._decode(batch)
        for row, (word, key, place) in enumerate(zip(words, fold_all(words), batch.places, strict=True)):
            if len(spellings) == self._max_words:
                break
            if not usable[row]:
                self.notes.add("skipped for a zero or non-finite vector", f"{self._unit} {place}")
            elif not word:
                self.notes.add(
                    "skipped for a word that is empty or holds a line feed", f"{self._unit} {place}"
                )
            elif key not in spellings:
                spellings[word if key == word else key] = word  # One string in memory, where one will do.
                kept.append(row)
            elif spellings[key] == word:
                self.notes.add("skipped as repeated", f"{self._unit} {place}")
        return kept

    def _decode(self, batch: Batch) -> list[str]:
        """All at once where nothing is amiss. A word that holds a line feed becomes empty."""
        with suppress(UnicodeDecodeError):
            words = b"\n".join(batch.words).decode().split("\n")
            if len(words) == len(batch.words) and max(map(len, batch.words)) <= MAX_WORD:
                return words
        places = zip(batch.words, batch.places, strict=True)
        return ["" if b"\n" in word else self._decode_one(word, place) for word, place in places]

    def _decode_one(self, word: bytes, place: int) -> str:
        if len(word) > MAX_WORD:
            raise RarelexError(
                f"{self._name}, {self._unit} {place}: a word of {len(word):,} bytes, but the limit is "
                f"{MAX_WORD:,}. The file may be damaged."
            )
        try:
            return word.decode()
        except UnicodeDecodeError:
            self.notes.add("kept with � for bytes that are not UTF-8", f"{self._unit} {place}")
            return word.decode(errors="replace")


def check_count(name: str, found: int, claimed: int | None) -> None:
    if claimed is not None and found != claimed:
        cause = "The file may be cut short: fetch it again" if found < claimed else "Correct the header"
        raise RarelexError(f"{name}: {found:,} rows, but the header says {claimed:,}. {cause}.")


def spelt_as_one_token(word: str) -> bytes:
    """Other tools end a word at a space. An underscore folds to the same key."""
    return word.replace(" ", "_").encode(errors="replace")
