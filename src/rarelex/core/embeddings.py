"""One language's word vectors."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from rarelex.core.arrays import Floats, Ints
from rarelex.core.subwords import Subwords
from rarelex.core.vocabulary import Vocabulary


@dataclass(frozen=True, eq=False)
class Embeddings:
    """`vectors` is float32, (words, dimension), with no row that is zero or not finite."""

    vocabulary: Vocabulary
    vectors: Floats
    counts: Ints | None = None
    subwords: Subwords | None = None

    def head(self, size: int | None) -> "Embeddings":
        """The `size` most frequent words."""
        if size is None or size >= len(self):
            return self
        vocabulary = Vocabulary(self.vocabulary.words[:size], self.vocabulary.keys[:size])
        counts = None if self.counts is None else self.counts[:size]
        return Embeddings(vocabulary, self.vectors[:size], counts, self.subwords)

    def taking(self, rows: Ints) -> "Embeddings":
        """These rows, in this order."""
        if np.array_equal(rows, np.arange(len(self))):
            return self
        vocabulary = Vocabulary(self.vocabulary.words_at(rows), self.vocabulary.keys_at(rows))
        counts = None if self.counts is None else self.counts[rows]
        return Embeddings(vocabulary, self.vectors[rows], counts, self.subwords)

    def renamed(self, words: Sequence[str], keys: Sequence[str]) -> "Embeddings":
        """With a new word and key for each row. Of rows with one key the first stays, and none with ""."""
        firsts = dict(zip(reversed(keys), reversed(range(len(keys))), strict=True))
        rows = np.array(sorted(row for key, row in firsts.items() if key), np.int64)
        return replace(self, vocabulary=Vocabulary(words, keys)).taking(rows)

    def __len__(self) -> int:
        return len(self.vocabulary)
