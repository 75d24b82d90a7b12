"""The training loop that the gradient mappings share. It runs on the engine's device."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import cycle
from typing import Any

import numpy as np

from rarelex import engine
from rarelex.core import Floats, Ints, Transform, progress
from rarelex.mapping.losses import ABSENT, Array, Loss
from rarelex.mapping.sides import Maps, Side

_BATCH = 512
_EPOCHS, _MOST_STEPS = 3, 400
_HARD_AMONG = 20_000
_NEAREST = 10


@dataclass(frozen=True)
class Training:
    """What to minimise, and how.

    Each pair of a batch brings `hard` of its source word's nearest wrong targets, and the batch shares
    them and `negatives` random ones. With `both_maps` the target's map learns too. With `both_ways` every
    other batch translates from target to source.
    """

    loss: Loss
    rate: float
    negatives: int
    hard: int = 1
    fewest_steps: int = 100
    by_frequency: bool = False
    both_maps: bool = False
    both_ways: bool = False
    orthogonal: bool = False


def descend(source: Side, target: Side, pairs: Ints, start: Maps, training: Training, seed: int) -> Maps:
    """Adam on a square correction after each map of `start`, from the identity."""
    xp, to_device, to_host = engine.arrays()
    random = np.random.default_rng(seed)
    ways = [(1, _batches(source, target, pairs, start, training, random))]
    if training.both_ways:
        ways.append((-1, _batches(target, source, pairs[:, ::-1], start[::-1], training, random)))
    bases = [to_device(side.matrix) for side in start]
    corrections = [_Adam(xp, to_device(np.eye(side.matrix.shape[1], dtype=np.float32))) for side in start]
    learns = (True, training.both_maps)
    steps = int(np.clip(_EPOCHS * len(pairs) // _BATCH, training.fewest_steps, _MOST_STEPS))
    with progress("Training the mapping", steps) as advance:
        for step, (way, batches) in zip(range(steps), cycle(ways)):
            matrices = [base @ correction.value for base, correction in zip(bases, corrections, strict=True)]
            batch = [to_device(part) for part in next(batches)]
            gradients = differentiate(xp, training.loss, matrices[::way], learns[::way], *batch)[1][::way]
            rate = training.rate * min((step + 1) / 5, 1 - step / steps)
            for base, correction, gradient in zip(bases, corrections, gradients, strict=True):
                if gradient is not None:
                    correction.step(base.T @ gradient, rate, training.orthogonal)
            advance(1)
    left, right = (
        replace(side, matrix=side.matrix @ to_host(correction.value))
        for side, correction in zip(start, corrections, strict=True)
    )
    return left, right


def differentiate(
    xp: Any,
    loss: Loss,
    matrices: list[Array],
    learns: tuple[bool, ...],
    x: Array,
    y: Array,
    true: Array,
) -> tuple[Array, list[Array | None]]:
    """A batch's loss, and its gradient by each of the two matrices that `learns`.

    `y` holds the translations of `x`, then the negatives. `true` is (2, n): the rows of `x` and the
    negatives that are translations after all.
    """
    (queries, x_lengths), (targets, y_lengths) = _unit(xp, x @ matrices[0]), _unit(xp, y @ matrices[1])
    answers, negatives = targets[: len(x)], targets[len(x) :]
    wrong = queries @ negatives.T
    wrong[true[0], true[1]] = ABSENT
    value, by_right, by_wrong = loss(xp, (queries * answers).sum(1)[:, None], wrong)
    gradients: list[Array | None] = [None, None]
    if learns[0]:
        gradients[0] = x.T @ _through_unit(by_right * answers + by_wrong @ negatives, queries, x_lengths)
    if learns[1]:
        by_targets = xp.concatenate([by_right * queries, by_wrong.T @ queries])
        gradients[1] = y.T @ _through_unit(by_targets, targets, y_lengths)
    return value, gradients


def _unit(xp: Any, rows: Array) -> tuple[Array, Array]:
    lengths = xp.sqrt(xp.einsum("nd,nd->n", rows, rows)).clip(1e-6)[:, None]
    return rows / lengths, lengths


def _through_unit(gradient: Array, units: Array, lengths: Array) -> Array:
    return (gradient - units * (gradient * units).sum(1)[:, None]) / lengths


class _Adam:
    def __init__(self, xp: Any, value: Array) -> None:
        self.value, self.steps = value, 0
        self.mean, self.square = xp.zeros_like(value), xp.zeros_like(value)

    def step(self, gradient: Array, rate: float, orthogonal: bool) -> None:
        if orthogonal:  # Only the part along the orthogonal group.
            gradient = gradient - self.value @ gradient.T @ self.value
        self.steps += 1
        self.mean += 0.1 * (gradient - self.mean)
        self.square += 0.01 * (gradient * gradient - self.square)
        spread = (self.square / (1 - 0.99**self.steps)) ** 0.5 + 1e-8
        self.value = self.value - rate / (1 - 0.9**self.steps) * self.mean / spread
        if orthogonal:  # Back onto it: near the group, a Newton-Schulz step squares the distance.
            self.value = 1.5 * self.value - 0.5 * self.value @ self.value.T @ self.value


def _batches(
    source: Side, target: Side, pairs: Ints, maps: Maps, training: Training, random: np.random.Generator
) -> Iterator[tuple[Floats, Floats, Ints]]:
    """The arguments `x`, `y` and `true` of `differentiate`, without end."""
    from scipy.sparse import csr_array

    known = csr_array((np.ones(len(pairs), bool), tuple(pairs.T)), shape=(len(source), len(target)))
    words, word_of_pair, translations = np.unique(pairs[:, 0], return_inverse=True, return_counts=True)
    shares = 1 / translations[word_of_pair] / len(words)  # A word with ten translations counts as one.
    if training.hard:
        nearest = _nearest(maps[0](source.vectors[words]), target, maps[1])
    while True:
        chosen = random.choice(len(pairs), min(_BATCH, len(pairs)), p=shares)
        rows, answers = pairs[chosen].T
        # The fourth power gives rank^(-3/4): word2vec's smoothed frequencies, by Zipf's law.
        draws = random.random(min(training.negatives, len(target))) ** (4 if training.by_frequency else 1)
        negatives = (len(target) * draws).astype(int)
        if training.hard:
            hard = random.permuted(nearest[word_of_pair[chosen]], axis=1)[:, : training.hard]
            negatives = np.union1d(negatives, hard)
        true = np.array(known[rows][:, negatives].nonzero(), np.int64)
        yield source[rows], target[np.concatenate([answers, negatives])], true


def _nearest(queries: Floats, target: Side, transform: Transform) -> Ints:
    """Each query's nearest rows among the frequent targets and as many more from all ranks."""
    pool = np.union1d(np.arange(min(_HARD_AMONG, len(target))), target.spread(_HARD_AMONG))
    return pool[engine.Similarity(queries, transform(target.vectors[pool])).top_k(_NEAREST, exact=False)[0]]
