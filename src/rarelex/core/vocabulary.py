"""Words at the edge, integers inside."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rarelex.core.arrays import Ints
from rarelex.core.lines import Lines
from rarelex.core.lookup import Lookup

LONGEST_TOKEN = 64


def fold(word: str) -> str:
    """The key under which a word is matched: lower case, NFC, spaces for underscores, straight apostrophes.

    Not `casefold`, which would merge different words such as Maße and Masse.
    """
    return unicodedata.normalize("NFC", word.lower()).replace("_", " ").replace("’", "'")


def fold_all(words: Sequence[str]) -> list[str]:
    """Much faster than word by word. No word may hold a line feed."""
    return fold("\n".join(words)).split("\n") if words else []


def is_word(key: str) -> bool:
    """False for the end-of-sentence mark and the run-together tokens that vector files hold."""
    return len(key) <= LONGEST_TOKEN and not key.isspace() and not key.startswith("</s>")


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Words in their usual spelling, most frequent first, and their folded `keys`, which all differ.

    The methods work in bulk, on bytes. `rows`, `in` and indexing first make a string of every word, which
    takes longer than translating one.
    """

    words: Sequence[str]
    keys: Sequence[str] = ()

    def __post_init__(self) -> None:
        # A model stores the keys, as folding a large vocabulary takes longer than translating a word.
        if not self.keys:
            keys = fold_all(self.words)
            object.__setattr__(self, "keys", self.words if keys == self.words else keys)

    @cached_property
    def rows(self) -> dict[str, int]:
        """Each folded word's row, which is also its rank by frequency."""
        return dict(zip(self.keys, range(len(self)), strict=True))

    def find(self, keys: Iterable[str]) -> Ints:
        """The rows of folded words, with -1 for a word that is absent."""
        return self._lookup.find(Lines.of(keys).hashes())

    def among(self, keys: Iterable[str]) -> dict[str, int]:
        """Those of the folded words that are present, with their rows."""
        asked = list(keys)
        rows = self.find(asked)
        found = np.flatnonzero(rows >= 0)
        return dict(zip(map(asked.__getitem__, found.tolist()), rows[found].tolist(), strict=True))

    def keys_at(self, rows: Ints) -> list[str]:
        return self._keys.at(rows)

    def words_at(self, rows: Ints) -> list[str]:
        return self._words.at(rows)

    @cached_property
    def _keys(self) -> Lines:
        return Lines.of(self.keys)

    @cached_property
    def _words(self) -> Lines:
        return Lines.of(self.words)

    @cached_property
    def _lookup(self) -> Lookup:
        return Lookup(self._keys.hashes())

    def __contains__(self, key: str) -> bool:
        return key in self.rows

    def __len__(self) -> int:
        return len(self.keys)
