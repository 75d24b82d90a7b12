"""A text with its compounds taken apart, so that `Dateisystem` meets `file system` piece by piece."""

import math
import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from rarelex.core import Ints, Vocabulary
from rarelex.core.corpus import Corpus, is_plain, spans
from rarelex.language.splitting import splits

LONGEST_WORD = 64
_SHORTEST_PIECE = 4
_FEWEST_OCCURRENCES = 5
_HYPHENATED = re.compile(r"[^-‐‑]+")


@dataclass(frozen=True, eq=False)
class Pieces:
    """`keys` start with the corpus's words, in their rows. Sentence s is `tokens[bounds[s] : bounds[s + 1]]`.

    Word w has `sizes[w]` pieces, and its k-th covers the characters `extents[firsts[w] + k]`. The word at
    position p of the corpus starts at `starts[p]` of `tokens`.
    """

    corpus: Corpus
    keys: list[str]
    tokens: Ints
    bounds: Ints
    sizes: Ints
    firsts: Ints
    extents: Ints
    starts: Ints

    @classmethod
    def of(cls, corpus: Corpus) -> "Pieces":
        common = int((corpus.counts >= _FEWEST_OCCURRENCES).sum())
        rows, sizes, flat = dict(corpus.vocabulary.rows), [], []
        for key in corpus.vocabulary.keys:
            parts = _HYPHENATED.finditer(key) if len(key) <= LONGEST_WORD else ()
            cut = [
                piece for part in parts for piece in _cut(part[0], part.start(), corpus.vocabulary, common)
            ]
            cut = cut or [(key, 0)]
            sizes.append(len(cut))
            flat += [(rows.setdefault(piece, len(rows)), at, at + len(piece)) for piece, at in cut]
        table, counts = np.array(flat, np.int32), np.array(sizes, np.int32)
        firsts = np.cumsum(counts, dtype=np.int32) - counts
        lengths = counts[corpus.tokens]
        starts = np.concatenate([[0], np.cumsum(lengths)])
        tokens = table[spans(firsts[corpus.tokens], lengths), 0]
        return cls(corpus, list(rows), tokens, starts[corpus.bounds], counts, firsts, table[:, 1:], starts)

    @cached_property
    def counts(self) -> Ints:
        return np.bincount(self.tokens, minlength=len(self.keys)) + 1

    def stems(self, length: int) -> Any:
        """(pieces, stems), with a 1 at a piece's stem: how its dictionary form starts, or a whole name."""
        numbers: dict[str, int] = {}
        lemmas = [*self.corpus.lemmas, *self.keys[len(self.corpus.lemmas) :]]
        stems = [numbers.setdefault(key[:length] if is_plain(key) else key, len(numbers)) for key in lemmas]
        return csr_array(
            (
                np.ones(len(stems), np.float32),
                np.array(stems, np.int32),
                np.arange(len(stems) + 1, dtype=np.int32),
            )
        )

    def locate(self, places: Ints) -> tuple[Ints, Ints]:
        """For places in `tokens`: the word's position in the corpus, and the piece's characters in it."""
        positions = np.searchsorted(self.starts, places, side="right") - 1
        return positions, self.extents[
            self.firsts[self.corpus.tokens[positions]] + places - self.starts[positions]
        ]


def _cut(word: str, at: int, vocabulary: Vocabulary, common: int) -> list[tuple[str, int]]:
    """Split a word for as long as its parts are on average more frequent than it is."""
    if len(word) >= 2 * _SHORTEST_PIECE and is_plain(word) and " " not in word:
        whole = 2 * math.log(vocabulary.rows.get(word, len(vocabulary)) + 100)
        for cost, parts in splits(word, vocabulary.rows):
            if cost < whole and all(len(p) >= _SHORTEST_PIECE and vocabulary.rows[p] < common for p in parts):
                left, right = parts
                return _cut(left, at, vocabulary, common) + _cut(
                    right, at + len(word) - len(right), vocabulary, common
                )
    return [(word, at)]
