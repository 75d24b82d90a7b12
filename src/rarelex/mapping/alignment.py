"""Two spaces and some pairs in, the way from each into a shared space out."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np

from rarelex.data import Embeddings, Ints, RarelexError, Transform
from rarelex.engine import Similarity
from rarelex.mapping.descent import Training, descend
from rarelex.mapping.methods import BY_NAME, Method
from rarelex.mapping.mining import self_learn
from rarelex.mapping.sides import Maps, Side

METHODS = tuple(BY_NAME)

_FEWEST_HELD_OUT, _MOST_HELD_OUT = 10, 1000
_DISTRACTORS = 30_000


@dataclass(frozen=True, eq=False)
class Alignment:
    """`mined` is (pairs, 2): the rows that self-learning paired, surest first. `settings` is what was tuned."""

    source: Transform
    target: Transform
    mined: Ints
    settings: dict[str, Any]


def align(
    source: Embeddings,
    target: Embeddings,
    pairs: Ints,
    method: str,
    *,
    self_learning: bool = False,
    seed: int = 0,
    start: Alignment | None = None,
) -> Alignment:
    """Learn `method` from `pairs`, which is (n, 2): a source row and the target row of a translation.

    `start` is an earlier alignment of these spaces by this method: its mined pairs and settings are reused.
    """
    if method not in BY_NAME:
        raise RarelexError(f"There is no mapping {method!r}. Choose one of {', '.join(METHODS)}.")
    if len(pairs) == 0:
        raise RarelexError("A mapping needs pairs of words that both have a vector, and there is none.")
    recipe, x, y = BY_NAME[method], Side(source.vectors), Side(target.vectors)
    if start is not None:
        mined, settings = start.mined[~np.isin(start.mined[:, 0], pairs[:, 0])], start.settings
    else:
        mined = self_learn(x, y, pairs, recipe.solve) if self_learning else pairs[:0]
        settings = _tune(x, y, pairs, recipe, seed)
    pairs = np.concatenate([pairs, mined])
    maps = recipe.solve(x, y, pairs)
    if recipe.training is not None:
        maps = descend(x, y, pairs, maps, replace(recipe.training, **settings), seed)
    return Alignment(*maps, mined, settings)


def _tune(source: Side, target: Side, pairs: Ints, method: Method, seed: int) -> dict[str, Any]:
    """One setting after the other, on a fifth of the source words held out with all their translations."""
    words = np.random.default_rng(seed).permutation(np.unique(pairs[:, 0]))
    words = words[: min(len(words) // 5, _MOST_HELD_OUT)]
    if method.training is None or not method.grid or len(words) < _FEWEST_HELD_OUT:
        return {}
    is_held = np.isin(pairs[:, 0], words)
    start = method.solve(source, target, pairs[~is_held])

    @cache
    def quality(training: Training) -> float:
        maps = descend(source, target, pairs[~is_held], start, training, seed)
        return _reciprocal_rank(source, target, pairs[is_held], maps)

    best: Any = method.training
    for name, values in method.grid.items():
        best = max((replace(best, **{name: value}) for value in values), key=quality)
    return {name: getattr(best, name) for name in method.grid}


def _reciprocal_rank(source: Side, target: Side, pairs: Ints, maps: Maps) -> float:
    """The mean over source words, among an even sample of the targets. It is steadier than P@1."""
    targets = np.union1d(np.linspace(0, len(target) - 1, _DISTRACTORS).astype(int), pairs[:, 1])
    words, word_of_pair = np.unique(pairs[:, 0], return_inverse=True)
    nearest = Similarity(maps[0](source.vectors[words]), maps[1](target.vectors[targets])).top_k(10)[0]
    hits, ranks = np.nonzero(targets[nearest][word_of_pair] == pairs[:, 1:])
    best = np.zeros(len(words))
    np.maximum.at(best, word_of_pair[hits], 1 / (1 + ranks))
    return float(best.mean())
