"""A method's settings, chosen on held-out pairs."""

import numpy as np

from rarelex.core import Ints
from rarelex.engine import Similarity
from rarelex.mapping.descent import Descent, descend
from rarelex.mapping.methods import Method
from rarelex.mapping.normalised import Maps, Normalised

_FEWEST_HELD_OUT, _MOST_HELD_OUT = 10, 1000
_DISTRACTORS = 30_000


def tune(source: Normalised, target: Normalised, pairs: Ints, method: Method, seed: int) -> dict[str, float]:
    """One setting after the other, on a fifth of the source words. With too few, the defaults stand."""
    words = np.random.default_rng(seed).permutation(np.unique(pairs[:, 0]))
    words = words[: min(len(words) // 5, _MOST_HELD_OUT)]
    if method.descent is None or not method.grid or len(words) < _FEWEST_HELD_OUT:
        return {}
    is_held = np.isin(pairs[:, 0], words)
    start = method.solve(source, target, pairs[~is_held])

    def quality(descent: Descent) -> float:
        maps = descend(source, target, pairs[~is_held], start, descent, seed)
        return _reciprocal_rank(source, target, pairs[is_held], maps)

    settings: dict[str, float] = {}
    for name, values in method.grid.items():
        qualities = [quality(method.descent(**settings, **{name: value})) for value in values]
        settings[name] = values[np.argmax(qualities)]
    return settings


def _reciprocal_rank(source: Normalised, target: Normalised, pairs: Ints, maps: Maps) -> float:
    """The mean over source words, among an even sample of the targets. It is steadier than P@1."""
    targets = np.union1d(target.spread(_DISTRACTORS), pairs[:, 1])
    words, word_of_pair = np.unique(pairs[:, 0], return_inverse=True)
    nearest = Similarity(maps[0](source.vectors[words]), maps[1](target.vectors[targets])).top_k(10)[0]
    hits, ranks = np.nonzero(targets[nearest][word_of_pair] == pairs[:, 1:])
    best = np.zeros(len(words))
    np.maximum.at(best, word_of_pair[hits], 1 / (1 + ranks))
    return float(best.mean())
