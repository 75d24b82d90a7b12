"""Figures with their 95% intervals, and the paired test."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import bdtr

from rarelex.evaluation.records import Record

SIGNIFICANT = 0.05
_Z = 1.959963984540054


@dataclass(frozen=True)
class Estimate:
    """A figure measured on `words` test words, and its 95% interval."""

    value: float
    low: float
    high: float
    words: int


def share(outcomes: Sequence[bool]) -> Estimate:
    """The share that is true, with Wilson's interval, which stays sound near 0 and 1."""
    words, value = len(outcomes), sum(outcomes) / len(outcomes)
    centre = value + _Z**2 / (2 * words)
    reach = _Z * math.sqrt(value * (1 - value) / words + _Z**2 / (4 * words**2))
    scale = 1 + _Z**2 / words
    low = (centre - reach) / scale if value > 0 else 0.0
    high = (centre + reach) / scale if value < 1 else 1.0
    return Estimate(value, low, high, words)


def mean(values: Sequence[float], lowest: float = -math.inf, highest: float = math.inf) -> Estimate:
    """The mean, with the normal interval kept within the possible range."""
    array = np.array(values, np.float64)
    value = float(array.mean())
    reach = _Z * float(array.std(ddof=1)) / math.sqrt(len(array)) if len(array) > 1 else 0.0
    return Estimate(value, max(value - reach, lowest), min(value + reach, highest), len(array))


@dataclass(frozen=True)
class Comparison:
    """Two systems on the same words: the words that each alone gets right, and the first's gain in P@1.

    `p_value` is McNemar's exact two-sided test: were the systems equally good, each word that only one of
    them gets right would fall to either as a fair coin does.
    """

    only_first: Sequence[str]
    only_second: Sequence[str]
    gain: Estimate
    p_value: float


def compare(first: Sequence[Record], second: Sequence[Record]) -> Comparison:
    """Both hold the same words in the same order."""
    if [record.source for record in first] != [record.source for record in second]:
        raise ValueError("A paired test needs the same words on both sides.")
    gains = {one.source: one.right - other.right for one, other in zip(first, second, strict=True)}
    wins = [word for word, gain in gains.items() if gain > 0]
    losses = [word for word, gain in gains.items() if gain < 0]
    one_sided = float(bdtr(min(len(wins), len(losses)), len(wins) + len(losses), 0.5))
    return Comparison(wins, losses, mean(list(gains.values()), -1, 1), min(1.0, 2 * one_sided))
