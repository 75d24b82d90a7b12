"""The kernel that finds each sentence's likeliest translations in an inverted index.

A sparse matrix product would visit every sentence that shares any word with the query. This visits the rarest
words' sentences up to a fixed budget, so its time is linear in the text.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from rarelex.alignment.table import SparseRows
from rarelex.core import Floats, Ints
from rarelex.engine.compiling import compiled

KEPT = 3
_RESCORED = 24
_LEVELS = 64


class InvertedIndex(NamedTuple):
    """Each sentence's stems, each stem's sentences, each stem's weight, and each sentence's total weight."""

    bags: SparseRows
    postings: SparseRows
    idf: Floats
    mass: Floats


@compiled()
def best_matches(
    queries: Ints, ours: InvertedIndex, theirs: InvertedIndex, lexicon: SparseRows, budget: int
) -> tuple[Ints, Floats]:
    """(queries, KEPT) sentences and scores, best first; -1 where there are fewer."""
    found = np.full((len(queries), KEPT), -1, np.int32)
    scores = np.zeros((len(queries), KEPT), np.float32)
    affinity, origin = np.zeros(len(theirs.idf), np.float32), np.zeros(len(theirs.idf), np.int32)
    votes = np.zeros(len(theirs.mass), np.float32)
    for row, query in enumerate(queries):
        stems = _columns(ours.bags, query)
        wanted = _translate(stems, lexicon, affinity, origin)
        weights, covered = ours.idf[stems] / ours.mass[query], np.zeros(len(stems), np.float32)
        for sentence in _shortlist(
            _vote(wanted, affinity, theirs, votes, budget), votes, theirs, ours.mass[query]
        ):
            covered[:], explained = 0, np.float32(0)
            for stem in _columns(theirs.bags, sentence):
                explained += affinity[stem] * theirs.idf[stem]
                covered[origin[stem]] = max(covered[origin[stem]], affinity[stem])
            share = np.float32(0)
            for place in range(len(stems)):
                share += covered[place] * weights[place]
            score = np.sqrt(share * explained / theirs.mass[sentence])
            for rank in range(KEPT):
                if score > scores[row, rank]:
                    score, scores[row, rank] = scores[row, rank], score
                    sentence, found[row, rank] = found[row, rank], sentence
        affinity[wanted], origin[wanted] = 0, 0
    return found, scores


@njit(inline="always")
def _columns(rows: SparseRows, row: int) -> Ints:
    return rows.columns[rows.bounds[row] : rows.bounds[row + 1]]


@njit
def _translate(stems: Ints, lexicon: SparseRows, affinity: Floats, origin: Ints) -> Ints:
    """The stems that a translation may hold. Notes how well each is supported, and by which of ours."""
    wanted = []
    for place, stem in enumerate(stems):
        for entry in range(lexicon.bounds[stem], lexicon.bounds[stem + 1]):
            other = lexicon.columns[entry]
            if affinity[other] == 0:
                wanted.append(other)
            if lexicon.values[entry] > affinity[other]:
                affinity[other], origin[other] = lexicon.values[entry], place
    return np.array(wanted)


@njit
def _vote(wanted: Ints, affinity: Floats, index: InvertedIndex, votes: Floats, budget: int) -> Ints:
    """The sentences that hold the rarest and surest of the wanted stems."""
    touched, count = np.empty(budget, np.int32), 0
    sizes = index.postings.bounds[wanted + 1] - index.postings.bounds[wanted]
    for place in np.argsort(sizes / affinity[wanted] ** 2):
        if sizes[place] <= budget:
            budget -= sizes[place]
            vote = affinity[wanted[place]] * index.idf[wanted[place]]
            for sentence in _columns(index.postings, wanted[place]):
                touched[count] = sentence
                count += votes[sentence] == 0
                votes[sentence] += vote
    return touched[:count]


@njit
def _shortlist(touched: Ints, votes: Floats, index: InvertedIndex, mass: float) -> Ints:
    """About `_RESCORED` sentences with the most votes for their length, by a histogram. Clears the votes."""
    shares, best = np.empty(len(touched), np.float32), np.float32(1e-9)
    for place, sentence in enumerate(touched):
        shares[place] = votes[sentence] / max(index.mass[sentence], mass)
        best = max(best, shares[place])
        votes[sentence] = 0
    histogram = np.zeros(_LEVELS + 1, np.int32)
    for place in range(len(touched)):
        shares[place] *= _LEVELS / best
        histogram[int(shares[place])] += 1
    level, count = _LEVELS, histogram[_LEVELS]
    while level > _LEVELS // 3 and count < _RESCORED:
        level -= 1
        count += histogram[level]
    shortlist: Ints = touched[shares >= level]
    return shortlist
