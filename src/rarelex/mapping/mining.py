"""Self-learning: pairs that a mapping finds teach the next one (Artetxe et al. 2017)."""

import numpy as np

from rarelex.core import Floats, Ints, progress
from rarelex.mapping.closed_forms import Solver
from rarelex.mapping.normalised import Maps, Normalised
from rarelex.retrieval.neighbours import neighbours

# Frequent words first: their vectors are the best, and a round on them is cheap enough to repeat.
SIZES = (4_000, 16_000, 64_000)
_MOST_ROUNDS = 15
_SETTLED = 0.9
_NEIGHBOURS = 10


def self_learn(
    source: Normalised,
    target: Normalised,
    pairs: Ints,
    solve: Solver,
    sizes: tuple[int, ...] = SIZES,
    *,
    exact: bool = False,
) -> Ints:
    """The pairs that the last round mined, surest first. No source word of `pairs` is among them."""
    mined = pairs[:0]
    # Only the first size that covers both vocabularies is needed.
    sizes = sizes[: 1 + int(np.searchsorted(sizes, max(len(source), len(target))))]
    with progress("Mining pairs", sum(sizes)) as advance:
        for size in sizes:
            for _ in range(_MOST_ROUNDS if size == sizes[0] else 1):
                maps = solve(source, target, np.concatenate([pairs, mined]))
                earlier, mined = mined, mine(source, target, maps, size, exact=exact)
                mined = mined[~np.isin(mined[:, 0], pairs[:, 0])]
                if _shared(earlier, mined) >= _SETTLED * len(mined):
                    break
            advance(size)
    return mined


def mine(source: Normalised, target: Normalised, maps: Maps, size: int, *, exact: bool = False) -> Ints:
    """The mutual neighbours among the first `size` words."""
    return mutual_neighbours(maps[0](source.vectors[:size]), maps[1](target.vectors[:size]), exact=exact)


def mutual_neighbours(x: Floats, y: Floats, *, exact: bool = False) -> Ints:
    """(pairs, 2): the rows that are each other's best by CSLS, in descending order of it.

    A word's best is sought among its nearest by cosine, so that two passes do the work of four.
    """
    ahead, forward = neighbours(x, y, _NEIGHBOURS, exact=exact)
    behind, backward = neighbours(y, x, _NEIGHBOURS, exact=exact)
    x_crowding, y_crowding = forward.mean(axis=1) / 2, backward.mean(axis=1) / 2
    scores = forward - x_crowding[:, None] - y_crowding[ahead]
    best = ahead[np.arange(len(x)), scores.argmax(axis=1)]
    best_back = behind[np.arange(len(y)), (backward - x_crowding[behind]).argmax(axis=1)]
    rows = np.flatnonzero(best_back[best] == np.arange(len(x)))
    rows = rows[np.argsort(-scores.max(axis=1)[rows], kind="stable")]
    return np.stack([rows, best[rows]], axis=1)


def _shared(some: Ints, others: Ints) -> int:
    """How many pairs are in both."""
    return len(np.intersect1d(some @ [1 << 32, 1], others @ [1 << 32, 1]))
