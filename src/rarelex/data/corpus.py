"""One language's text as arrays."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from rarelex.data.arrays import Ints
from rarelex.data.vocabulary import Vocabulary


@dataclass(frozen=True, eq=False)
class Corpus:
    """The distinct sentences of a text, in an order that depends only on their wording.

    `vocabulary` has every word and punctuation mark, and `counts` how often the whole text has each.
    A form is one way in which a word is written, with the space before it if it has one: `forms[f]` is
    a form of word `form_rows[f]`. Sentence s is the forms `written[bounds[s] : bounds[s + 1]]`.
    `phrases` are the text's terms of several words.
    """

    vocabulary: Vocabulary
    counts: Ints
    forms: list[str]
    form_rows: Ints
    written: Ints
    bounds: Ints
    phrases: Vocabulary = field(default_factory=lambda: Vocabulary([]))
    phrase_counts: Ints = field(default_factory=lambda: np.zeros(0, np.int64))

    @cached_property
    def tokens(self) -> Ints:
        """The vocabulary row of every position in `written`."""
        rows: Ints = self.form_rows[self.written]
        return rows

    @cached_property
    def is_word(self) -> Ints:
        """For each row, whether it is a word or a number rather than punctuation."""
        return np.array([any(map(str.isalnum, key)) for key in self.vocabulary.keys], dtype=bool)

    def sentence(self, index: int) -> str:
        return self.quote(self.bounds[index], self.bounds[index + 1])

    def quote(self, start: int, stop: int) -> str:
        """The text between two positions, as it was written."""
        return "".join(self.forms[form] for form in self.written[start:stop].tolist()).strip()

    def without_sentences(self) -> "Corpus":
        return replace(self, written=self.written[:0], bounds=self.bounds[:1])

    def __len__(self) -> int:
        return len(self.bounds) - 1


def spans(starts: Ints, lengths: Ints) -> Ints:
    """The positions of several runs, one run after another."""
    positions: Ints = np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)
    positions += np.arange(len(positions))
    return positions
