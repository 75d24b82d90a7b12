"""Words at the edge, integers inside."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat

import numpy as np

from rarelex.data.arrays import Ints


def fold(word: str) -> str:
    """The key under which a word is matched: lower case, NFC, spaces for underscores, straight apostrophes.

    Not `casefold`, which would merge different words such as Maße and Masse.
    """
    return unicodedata.normalize("NFC", word.lower()).replace("_", " ").replace("’", "'")


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Words in their usual spelling, most frequent first. No two fold alike, none holds a line feed."""

    words: Sequence[str]

    @cached_property
    def keys(self) -> list[str]:
        """The folded words."""
        return fold("\n".join(self.words)).split("\n") if self.words else []

    @cached_property
    def rows(self) -> dict[str, int]:
        """Each folded word's row, which is also its rank by frequency."""
        return dict(zip(self.keys, range(len(self)), strict=True))

    def find(self, keys: Iterable[str]) -> Ints:
        """The rows of folded words, with -1 for a word that is absent."""
        return np.fromiter(map(self.rows.get, keys, repeat(-1)), np.int64)

    def __contains__(self, key: str) -> bool:
        return key in self.rows

    def __len__(self) -> int:
        return len(self.words)
