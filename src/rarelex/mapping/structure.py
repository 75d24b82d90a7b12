"""Pairs from the shape of two spaces alone."""

import numpy as np

from rarelex.core import Floats, Ints, unit
from rarelex.mapping.closed_forms import canonical
from rarelex.mapping.mining import mine, mutual_neighbours
from rarelex.mapping.normalised import Normalised

# Few axes have few wrong rotations to get stuck in, and each match of them starts the next.
_DIMENSIONS = (20, 30, 50, 80)
_ROUNDS = 15
_SHARPNESS = 20
_RANK_COST = 0.05
_NOISY_ROUNDS, _KEPT = 25, 0.4


def match_by_structure(
    source: Normalised, target: Normalised, words: int, random: np.random.Generator
) -> Ints:
    """Pairs among the first `words` words, after Artetxe et al. (2018).

    Words whose similarities are distributed alike are matched first. Soft matching improves on that, and
    then self-learning that forgets most pairs in each round, which shakes it out of local optima.
    """
    pairs = _soft_matching(source, target, min(words, len(source), len(target)))
    for _ in range(_NOISY_ROUNDS):
        kept = random.permutation(pairs)[: 1 + int(_KEPT * len(pairs))]
        pairs = mine(source, target, canonical(source, target, kept), words)
    return pairs


def _soft_matching(source: Normalised, target: Normalised, words: int) -> Ints:
    """Alternate between a transport plan and its best rotation. Translations tend to be of similar rank."""
    spaces = [_half_whitened(side.principal(words, _DIMENSIONS[-1])) for side in (source, target)]
    ranks = np.log(np.arange(words, dtype=np.float32) + 50)
    cost = _RANK_COST * np.abs(ranks[:, None] - ranks)
    left, right = (_profiles(unit(space[:, : _DIMENSIONS[0]])) for space in spaces)
    for dimension in _DIMENSIONS:
        x, y = (unit(space[:, :dimension]) for space in spaces)
        for _ in range(_ROUNDS):
            u, _, vt = np.linalg.svd(_transported(x, y, left @ right.T - cost), full_matrices=False)
            left, right = x @ u, y @ vt.T
    return mutual_neighbours(left, right)


def _transported(x: Floats, y: Floats, scores: Floats) -> Floats:
    """X' P Y, for the plan P that three Sinkhorn steps make of the scores."""
    kernel = np.exp(_SHARPNESS * scores)
    by_row: Floats = np.ones(len(x), np.float32)
    for _ in range(3):
        by_column = 1 / (by_row @ kernel)
        by_row = 1 / (kernel @ by_column)
    crossed: Floats = (x.T * by_row) @ (kernel @ (y * by_column[:, None]))
    return crossed


def _half_whitened(rows: Floats) -> Floats:
    scaled: Floats = rows / np.sqrt(rows.std(axis=0) + 1e-6)
    return scaled


def _profiles(rows: Floats) -> Floats:
    """Each word's row of sqrt(X X'), sorted: it depends on neither the axes nor the order of the words."""
    left, spread, _ = np.linalg.svd(rows, full_matrices=False)
    profiles = unit(np.sort(left * spread @ left.T, axis=1))
    return unit(profiles - profiles.mean(axis=0))
