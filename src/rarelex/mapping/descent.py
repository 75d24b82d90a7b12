"""The training loop that the gradient mappings share. It runs on the engine's device."""

from dataclasses import dataclass, replace
from itertools import cycle
from typing import Any

import numpy as np

from rarelex import engine
from rarelex.core import Ints, progress
from rarelex.engine.adam import Adam
from rarelex.mapping.batches import BATCH, Negatives, batches
from rarelex.mapping.losses import ABSENT, Array, Loss
from rarelex.mapping.normalised import Maps, Normalised

_EPOCHS, _MOST_STEPS = 3, 400


@dataclass(frozen=True)
class Descent:
    """What to minimise, and how.

    With `both_maps` the target's map learns too. With `both_ways` every other batch translates from target
    to source.
    """

    loss: Loss
    rate: float
    negatives: Negatives
    fewest_steps: int = 100
    both_maps: bool = False
    both_ways: bool = False
    orthogonal: bool = False


def descend(
    source: Normalised,
    target: Normalised,
    pairs: Ints,
    start: Maps,
    descent: Descent,
    seed: int,
    *,
    exact: bool = False,
) -> Maps:
    """Adam on a square correction after each map of `start`, from the identity."""
    xp, to_device, to_host = engine.arrays()
    random = np.random.default_rng(seed)
    ways = [(1, batches(source, target, pairs, start, descent.negatives, random, exact))]
    if descent.both_ways:
        ways.append(
            (-1, batches(target, source, pairs[:, ::-1], start[::-1], descent.negatives, random, exact))
        )
    bases = [to_device(side.matrix) for side in start]
    corrections = [Adam(to_device(np.eye(side.matrix.shape[1], dtype=np.float32))) for side in start]
    learns = (True, descent.both_maps)
    steps = int(np.clip(_EPOCHS * len(pairs) // BATCH, descent.fewest_steps, _MOST_STEPS))
    with progress("Training the mapping", steps) as advance:
        for step, (way, drawn) in zip(range(steps), cycle(ways)):
            matrices = [
                base @ correction.weights for base, correction in zip(bases, corrections, strict=True)
            ]
            batch = [to_device(part) for part in next(drawn)]
            gradients = differentiate(xp, descent.loss, matrices[::way], learns[::way], *batch)[1][::way]
            rate = descent.rate * min((step + 1) / 5, 1 - step / steps)
            for base, correction, gradient in zip(bases, corrections, gradients, strict=True):
                if gradient is not None:
                    _step(correction, base.T @ gradient, rate, descent.orthogonal)
            advance(1)
    left, right = (
        replace(side, matrix=side.matrix @ to_host(correction.weights))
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


def _step(correction: Adam, gradient: Array, rate: float, orthogonal: bool) -> None:
    matrix = correction.weights
    if orthogonal:  # Only the part along the orthogonal group.
        gradient = gradient - matrix @ gradient.T @ matrix
    correction.step(gradient, rate)
    if orthogonal:  # Back onto it: near the group, a Newton-Schulz step squares the distance.
        matrix[:] = 1.5 * matrix - 0.5 * matrix @ matrix.T @ matrix
