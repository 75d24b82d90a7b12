"""Batches of pairs and their negatives, for the gradient mappings."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from rarelex.core import Floats, Ints, Transform
from rarelex.mapping.normalised import Maps, Normalised
from rarelex.retrieval.neighbours import neighbours

BATCH = 512
_HARD_AMONG = 20_000
_NEAREST = 10


@dataclass(frozen=True)
class Negatives:
    """A batch shares `drawn` random targets, and `hard` of the nearest ones of each of its source words."""

    drawn: int
    hard: int = 1
    by_frequency: bool = False


def batches(
    source: Normalised,
    target: Normalised,
    pairs: Ints,
    maps: Maps,
    negatives: Negatives,
    random: np.random.Generator,
    exact: bool,
) -> Iterator[tuple[Floats, Floats, Ints]]:
    """The arguments `x`, `y` and `true` of `descent.differentiate`, without end."""
    words, word_of_pair, translations = np.unique(pairs[:, 0], return_inverse=True, return_counts=True)
    shares = 1 / translations[word_of_pair] / len(words)  # A word with ten translations counts as one.
    if negatives.hard:
        nearest = _nearest(maps[0](source.vectors[words]), target, maps[1], exact)
    while True:
        chosen = random.choice(len(pairs), min(BATCH, len(pairs)), p=shares)
        rows, answers = pairs[chosen].T
        # The fourth power gives rank^(-3/4): word2vec's smoothed frequencies, by Zipf's law.
        draws = random.random(min(negatives.drawn, len(target))) ** (4 if negatives.by_frequency else 1)
        others = (len(target) * draws).astype(int)
        if negatives.hard:
            hard = random.permuted(nearest[word_of_pair[chosen]], axis=1)[:, : negatives.hard]
            others = np.union1d(others, hard)
        yield source[rows], target[np.concatenate([answers, others])], among(pairs, rows, others)


def among(pairs: Ints, rows: Ints, columns: Ints) -> Ints:
    """(2, n): each i and j for which (rows[i], columns[j]) is one of `pairs`."""
    pairs = pairs[np.isin(pairs[:, 0], rows) & np.isin(pairs[:, 1], columns)]
    row, pair = np.nonzero(rows[:, None] == pairs[:, 0])
    link, column = np.nonzero(pairs[pair, 1:] == columns)
    return np.stack([row[link], column])


def _nearest(queries: Floats, target: Normalised, transform: Transform, exact: bool) -> Ints:
    """Each query's nearest rows among the frequent targets and as many more from all ranks."""
    pool = np.union1d(np.arange(min(_HARD_AMONG, len(target))), target.spread(_HARD_AMONG))
    return pool[neighbours(queries, transform(target.vectors[pool]), _NEAREST, exact=exact)[0]]
