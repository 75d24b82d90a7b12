"""The kernel that aligns two sentences: a hidden Markov model in each direction (Vogel et al. 1996).

A link counts only as far as both directions agree on it (Liang et al. 2006).
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from rarelex.alignment.table import SparseRows
from rarelex.core import Floats, Ints
from rarelex.engine.compiling import compiled

# The chance that the next word's partner lies -3 to 3 places on, and that it lies anywhere.
_JUMPS = np.array([0.01, 0.02, 0.05, 0.06, 0.45, 0.1, 0.04], np.float32)
_REACH = len(_JUMPS) // 2
_FAR = np.float32(0.27)
_NO_PARTNER = np.float32(0.15)
_DRIFT = np.float32(0.05) * _NO_PARTNER
_SMOOTHING = np.float32(3)
# However well a word is known, it may have a translation that has not been seen yet.
_NOVELTY = np.float32(0.1)
_WEAKEST_LINK = 0.003


class HmmText(NamedTuple):
    """A text, and for each of its pieces: its stem, its frequency and links, and those of its stem."""

    tokens: Ints
    bounds: Ints
    stems: Ints
    frequency: Floats
    linked: Floats
    stem_frequency: Floats
    stem_linked: Floats


@compiled()
def link(
    pairs: Ints, source: HmmText, target: HmmText, counts: SparseRows, stem_counts: SparseRows
) -> tuple[Ints, Floats]:
    """For each link: its (pair, source place, target place), and its probability."""
    lengths = source.bounds[pairs[:, 0] + 1] - source.bounds[pairs[:, 0]]
    room = 8 * lengths.sum() + 1000
    where, chance, count = np.empty((room, 3), np.int64), np.empty(room, np.float32), 0
    for pair in range(len(pairs)):
        left, right = source.bounds[pairs[pair, 0]], target.bounds[pairs[pair, 1]]
        ours = source.tokens[left : source.bounds[pairs[pair, 0] + 1]]
        theirs = target.tokens[right : target.bounds[pairs[pair, 1] + 1]]
        emissions = _emissions(ours, theirs, source, target, counts, stem_counts)
        forward, backward = _posteriors(emissions[0]), _posteriors(emissions[1])
        for i in range(len(ours)):
            for j in range(len(theirs)):
                agreed = forward[i, j] * backward[j, i]
                if agreed > _WEAKEST_LINK and count < room:
                    where[count, 0], where[count, 1], where[count, 2] = pair, left + i, right + j
                    chance[count] = agreed
                    count += 1
    return where[:count].copy(), chance[:count].copy()


@njit(fastmath=True)
def _emissions(
    ours: Ints, theirs: Ints, source: HmmText, target: HmmText, counts: SparseRows, stem_counts: SparseRows
) -> tuple[Floats, Floats]:
    """P(piece | other) / P(piece), in both directions."""
    forward = np.empty((len(ours), len(theirs)), np.float32)
    backward = np.empty((len(theirs), len(ours)), np.float32)
    for i, s in enumerate(ours):
        for j, t in enumerate(theirs):
            of_stems = _entry(stem_counts, source.stems[s], target.stems[t])
            count = _entry(counts, s, t) if of_stems > 0 else np.float32(0)
            forward[i, j] = _ratio(count, of_stems, source, s, target, t)
            backward[j, i] = _ratio(count, of_stems, target, t, source, s)
    return forward, backward


@njit(inline="always")
def _ratio(
    count: float, of_stems: float, side: HmmText, piece: int, other_side: HmmText, other: int
) -> float:
    """It backs off to the stems, and from those to 1."""
    prior = (of_stems / side.stem_frequency[piece] + _SMOOTHING) / (
        other_side.stem_linked[other] + _SMOOTHING
    )
    learned = (count / side.frequency[piece] + _SMOOTHING * prior) / (other_side.linked[other] + _SMOOTHING)
    return learned + _NOVELTY  # type: ignore[no-any-return]


@njit(inline="always")
def _entry(rows: SparseRows, row: int, column: int) -> np.float32:
    low, size = rows.bounds[row], rows.bounds[row + 1] - rows.bounds[row]
    while size > 1:
        half = size >> 1
        low += half * (rows.columns[low + half] <= column)
        size -= half
    return np.float32(rows.values[low] if size and rows.columns[low] == column else 0)


@njit(fastmath=True)
def _posteriors(emissions: Floats) -> Floats:
    """P(word i has partner j), by the forward-backward algorithm. A word with no partner keeps its place."""
    words, places = emissions.shape
    ahead, linked = np.empty_like(emissions), np.empty_like(emissions)
    last = np.zeros(places + 2 * _REACH, np.float32)
    last[_REACH - 1] = 1
    for i in range(words):
        total = np.float32(0)
        for j in range(places):
            arrival = _FAR / places
            for jump in range(len(_JUMPS)):
                arrival += _JUMPS[jump] * last[j + 2 * _REACH - jump]
            linked[i, j] = arrival * emissions[i, j]
            ahead[i, j] = linked[i, j] + _NO_PARTNER * last[j + _REACH] + _DRIFT / places
            total += ahead[i, j]
        last[_REACH - 1] = 0
        for j in range(places):
            last[j + _REACH] = ahead[i, j] / total
    behind, following = np.ones(places, np.float32), np.zeros_like(last)
    for i in range(words - 1, -1, -1):
        total, anywhere = np.float32(0), np.float32(0)
        for j in range(places):
            total += ahead[i, j] * behind[j]
            following[j + _REACH] = emissions[i, j] * behind[j]
            anywhere += (_FAR * following[j + _REACH] + _DRIFT * behind[j]) / places
        for j in range(places):
            linked[i, j] *= behind[j] / total
            onward = anywhere + _NO_PARTNER * behind[j]
            for jump in range(len(_JUMPS)):
                onward += _JUMPS[jump] * following[j + jump]
            behind[j] = onward / anywhere
    return linked
