"""One language's word vectors."""

from dataclasses import dataclass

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
        counts = None if self.counts is None else self.counts[:size]
        return Embeddings(
            Vocabulary(self.vocabulary.words[:size]), self.vectors[:size], counts, self.subwords
        )

    def __len__(self) -> int:
        return len(self.vocabulary)
