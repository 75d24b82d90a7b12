"""Which sentences of the two texts say the same thing."""

from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from rarelex.alignment.pieces import Pieces
from rarelex.alignment.postings import KEPT, InvertedIndex, best_matches
from rarelex.alignment.table import SparseRows
from rarelex.core import Floats, Ints
from rarelex.core.messages import Advance
from rarelex.engine.threads import in_parallel, slices

LONGEST_SENTENCE = 120
_STEM = 6
_TRANSLATIONS = 10
# Added to every sentence's weight, in units of the rarest word's: two short sentences may agree by chance.
_DOUBT = 0.8
_EVEN_ODDS = 0.45
_SOFTNESS = 0.04
_HOPE = 0.03


class Bags(NamedTuple):
    """A text's sentences as sets of stems. `stems` is (pieces, stems)."""

    stems: Any
    inverted: InvertedIndex

    @classmethod
    def of(cls, text: Pieces, taken: Ints | None = None) -> "Bags":
        """The sentences that are `taken` get empty bags, and so no match."""
        stems, sentences = text.stems(_STEM), len(text.bounds) - 1
        is_free = np.diff(text.bounds) <= LONGEST_SENTENCE
        is_free[[] if taken is None else taken] = False
        usable = np.repeat(is_free, np.diff(text.bounds))
        usable &= np.array([key[0].isalnum() for key in text.keys])[text.tokens]
        bags = csr_array(
            (usable, stems.indices[text.tokens], text.bounds.copy()), (sentences, stems.shape[1])
        )
        bags.sum_duplicates()
        bags.eliminate_zeros()
        postings = SparseRows.of(bags.T)
        idf = np.log((sentences + 2) / (np.diff(postings.bounds) + 1)).astype(np.float32)
        return cls(
            stems,
            InvertedIndex(
                SparseRows.of(bags), postings, idf, bags @ idf + np.float32(_DOUBT * np.log(sentences + 2))
            ),
        )


class Matches(NamedTuple):
    """`pairs` is (matches, 2) sentences. A score is the share of their weight that is translated."""

    pairs: Ints
    scores: Floats

    def swapped(self) -> "Matches":
        return Matches(self.pairs[:, ::-1], self.scores)

    def trust(self, *, hopeful: bool = False) -> Floats:
        """From 0 to 1: high where the score is, and neither sentence has a rival match.

        Manuals repeat a sentence with one word changed, and that word is the rare one. While the lexicon
        is too small for any score to be high, being `hopeful` trusts the best few all the same.
        """
        even = _EVEN_ODDS
        if hopeful and len(self.scores):
            even = min(even, float(np.quantile(self.scores, 1 - _HOPE)))
        odds = np.exp((self.scores.astype(np.float64) - even) / _SOFTNESS)
        left, right = (np.bincount(side, odds)[side] for side in self.pairs.T)
        trust: Floats = (odds / np.sqrt(left * right) * odds / (odds + 1)).astype(np.float32)
        return trust


def match(ours: Bags, theirs: Bags, counts: Any, sentences: Ints, budget: int, advance: Advance) -> Matches:
    """The best few matches of each of our `sentences`, given the (our pieces, their pieces) link counts."""
    lexicon = _affinities(ours.stems.T @ counts @ theirs.stems)

    def work(part: slice) -> tuple[Ints, Floats]:
        found, scores = best_matches(sentences[part], ours.inverted, theirs.inverted, lexicon, budget)
        pairs = np.stack([np.repeat(sentences[part], KEPT), found.ravel()], axis=1)
        return pairs[found.ravel() >= 0], scores[found >= 0]

    parts, results = slices(len(sentences), 4096), [work(slice(0))]
    for result in in_parallel(work, parts):
        results.append(result)
        advance(1 / len(parts))
    return Matches(*map(np.concatenate, zip(*results, strict=True)))


def _affinities(counts: Any) -> SparseRows:
    """Each stem's likeliest translations, from 0 to 1. One that accounts for half of either stem gets 1."""
    ours, theirs, entries = counts.sum(axis=1), counts.sum(axis=0), counts.tocoo()
    order = np.lexsort((-entries.data, entries.row))
    rows, columns, values = entries.row[order], entries.col[order], entries.data[order]
    affinity = np.minimum(1, np.sqrt(2 * values / (np.minimum(ours[rows], theirs[columns]) + 0.5)))
    # An article is no translation of a rare word to which it was linked once.
    affinity *= np.minimum(1, 50 * values / ours[rows])
    kept = (np.arange(len(rows)) - np.searchsorted(rows, rows) < _TRANSLATIONS) & (affinity >= 0.2)
    return SparseRows.of(csr_array((affinity[kept], (rows[kept], columns[kept])), counts.shape))
