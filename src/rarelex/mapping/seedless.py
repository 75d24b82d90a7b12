"""First pairs, where the user has none."""

import numpy as np

from rarelex.data import Embeddings, Floats, Ints, progress, unit
from rarelex.engine import Similarity
from rarelex.mapping.closed_forms import canonical
from rarelex.mapping.criterion import WORKING_AGREEMENT, agreement_of
from rarelex.mapping.mining import SIZES, mine, mutual_neighbours, self_learn
from rarelex.mapping.sides import Side

_IDENTICAL_AMONG = 30_000
WORDS, DIMENSION, ROUNDS = 3_000, 50, 25


def start_without_seeds(source: Embeddings, target: Embeddings, seed: int = 0) -> tuple[Ints, str]:
    """Pairs of frequent words, and what they grew from: "identical strings" or, if that fails, "structure"."""
    x, y = Side(source.vectors), Side(target.vectors)
    rows = target.head(_IDENTICAL_AMONG).vocabulary.find(source.head(_IDENTICAL_AMONG).vocabulary.keys)
    identical = np.stack([np.flatnonzero(rows >= 0), rows[rows >= 0]], axis=1)
    tried = []
    if len(identical):
        tried.append((*_grow(x, y, identical), "identical strings"))
    if not tried or tried[0][0] < WORKING_AGREEMENT:
        tried.append((*_grow(x, y, _by_structure(x, y, np.random.default_rng(seed))), "structure"))
    return max(tried, key=lambda start: start[0])[1:]


def _grow(source: Side, target: Side, pairs: Ints) -> tuple[float, Ints]:
    """The agreement that self-learning reaches from `pairs`, and the pairs it ends with.

    The first ones are not kept as seeds are, because many are false: `die`, `war`, `gift`.
    """
    mined = self_learn(source, target, pairs, canonical, SIZES[:1])
    maps = canonical(source, target, np.concatenate([pairs, mined]))
    return agreement_of(source.vectors, target.vectors, maps), mine(source, target, maps, SIZES[0])


def _by_structure(source: Side, target: Side, random: np.random.Generator) -> Ints:
    """Artetxe et al. (2018): match words whose similarities are distributed alike, then self-learn with noise."""
    size = min(len(source), len(target), WORDS)
    x, y = (_principal(side[:size]) for side in (source, target))
    left, right = _profiles(x), _profiles(y)
    keeps = [1.0] + [keep for keep in (0.1, 0.2, 0.4, 1.0) for _ in range(ROUNDS)]
    with progress("Aligning by structure", len(keeps)) as advance:
        for keep in keeps:
            ahead, behind = _noisy_matches(left, right, keep, random)
            u, _, vt = np.linalg.svd(x.T @ y[ahead] + x[behind].T @ y, full_matrices=False)
            left, right = x @ u, y @ vt.T
            advance(1)
    return mutual_neighbours(left, right)


def _principal(rows: Floats) -> Floats:
    rows = rows - rows.mean(axis=0)
    return unit(rows @ np.linalg.svd(rows, full_matrices=False)[2][:DIMENSION].T)


def _profiles(rows: Floats) -> Floats:
    """Each word's row of sqrt(X X'), sorted: it depends on neither the axes nor the order of the words."""
    left, spread, _ = np.linalg.svd(rows, full_matrices=False)
    return Side(np.sort(left * spread @ left.T, axis=1))[:]


def _noisy_matches(x: Floats, y: Floats, keep: float, random: np.random.Generator) -> tuple[Ints, Ints]:
    """Each word's best match by CSLS, both ways, if every candidate is kept with probability `keep`.

    The best one kept has a geometrically distributed rank, so the rank is drawn instead.
    """
    similarity = Similarity(x, y)
    lists = [s.top_k(20) for s in (similarity, similarity.T)]
    matches = []
    for (nearest, cosines), (_, back) in (lists, lists[::-1]):
        order = np.argsort(back[:, :10].mean(axis=1)[nearest] / 2 - cosines, axis=1)
        ranks = (random.geometric(keep, len(order)) - 1) % order.shape[1]
        rows = np.arange(len(order))
        matches.append(nearest[rows, order[rows, ranks]])
    return matches[0], matches[1]
