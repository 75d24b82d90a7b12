"""The words and runs of words that might be terms."""

from dataclasses import dataclass

import numpy as np

from rarelex.core import Corpus, Floats, Ints
from rarelex.terms.grammar import mean_by
from rarelex.terms.words import Words

LONGEST_PHRASE = 5
_FEWEST = 2


@dataclass(frozen=True)
class Runs:
    """The candidates of one length. Candidate `owners[i]` stands at `starts[i]`, in one of its forms."""

    length: int
    starts: Ints
    owners: Ints
    counts: Ints
    first: Ints  # Where each candidate first stands.

    def mean(self, values: Floats | Ints, doubt: float = 1e-9) -> Floats:
        """From a value for each of the `starts`, one for each candidate."""
        return mean_by(self.owners, values, len(self), doubt)

    def __len__(self) -> int:
        return len(self.counts)


def find_runs(corpus: Corpus, words: Words) -> list[Runs]:
    """A phrase recurs and has a usable word at each end. Only runs that recur are extended by a word."""
    tokens = corpus.tokens
    continues = np.roll((words.usable | words.function)[tokens], -1)
    continues[corpus.bounds[1:] - 1] = False
    starts = np.flatnonzero(words.usable[tokens])
    groups, found = np.zeros(len(starts), np.int64), []
    for length in range(1, LONGEST_PHRASE + 1):
        last = tokens[starts + length - 1]
        _, groups, counts = np.unique(
            groups * len(words.lemma) + words.lemma[last], return_inverse=True, return_counts=True
        )
        recurs = counts[groups] >= _FEWEST
        whole = words.usable[last] & (recurs | (length == 1))
        _, first, owners, sizes = np.unique(
            groups[whole], return_index=True, return_inverse=True, return_counts=True
        )
        found.append(Runs(length, starts[whole], owners, sizes, starts[whole][first]))
        going = recurs & continues[starts + length - 1]
        starts, groups = starts[going], groups[going]
    return found
