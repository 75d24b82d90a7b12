"""Words with weights."""

import math
from collections.abc import Sequence
from itertools import chain, pairwise
from typing import TypeVar

import numpy as np

from rarelex.core import Vocabulary

Key = TypeVar("Key")
Chances = dict[str, float]


def softmax(scores: dict[str, float], temperature: float) -> Chances:
    top = max(scores.values(), default=0)
    odds = {word: math.exp((score - top) / temperature) for word, score in scores.items()}
    total = sum(odds.values())
    return {word: value / total for word, value in odds.items()}


def best(scores: dict[Key, float], count: int) -> dict[Key, float]:
    return {word: scores[word] for word in sorted(scores, key=scores.__getitem__, reverse=True)[:count]}


def best_words(
    chances: Sequence[Chances], vocabulary: Vocabulary, count: int, unattested: float
) -> list[dict[str, float]]:
    """The `count` likeliest of each, with log-chances. Outside the vocabulary, a chance is scaled down."""
    words = list(chain.from_iterable(chances))
    values = np.fromiter(chain.from_iterable(each.values() for each in chances), float, len(words))
    values = np.log(np.where(vocabulary.find(words) < 0, values * unattested, values))
    likeliest = []
    for start, stop in pairwise(np.cumsum([0, *map(len, chances)]).tolist()):
        kept = start + (-values[start:stop]).argsort(kind="stable")[:count]
        likeliest.append(dict(zip(map(words.__getitem__, kept.tolist()), values[kept].tolist(), strict=True)))
    return likeliest
