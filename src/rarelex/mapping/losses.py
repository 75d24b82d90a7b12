"""Losses on a batch of cosines, each with its gradient, for NumPy and PyTorch alike (`xp`).

`right` is (pairs, 1): each word's cosine with its translation. `wrong` is (pairs, negatives): its cosine
with the batch's other words, or ABSENT for those that are translations too. A loss returns its sum over
the pairs, and its gradients by `right` and by `wrong`.
"""

from collections.abc import Callable
from typing import Any

Array = Any
Loss = Callable[[Any, Array, Array], tuple[Array, Array, Array]]

ABSENT = -4.0  # Beyond any margin's reach, and finite so that a weight of zero cancels it.


def contrastive(xp: Any, right: Array, wrong: Array, temperature: float) -> tuple[Array, Array, Array]:
    """-log of the translation's share in softmax(cosines / temperature): InfoNCE."""
    odds = wrong - right
    odds /= temperature
    xp.exp(odds, out=odds)
    total = 1 + odds.sum(1)[:, None]
    odds /= total * temperature
    return xp.log(total).sum(), (1 / total - 1) / temperature, odds


def rcsls(xp: Any, right: Array, wrong: Array, neighbours: int) -> tuple[Array, Array, Array]:
    """mean(the nearest `neighbours` wrong cosines) - right: one direction of RCSLS (Joulin et al. 2018)."""
    last = max(wrong.shape[1] - 1, 1)
    bar = xp.quantile(wrong, max(1 - (neighbours - 0.5) / last, 0), 1)[:, None]
    weights = xp.ones_like(wrong) * ((wrong >= bar) & (wrong > ABSENT))
    weights /= weights.sum(1)[:, None].clip(1)
    return (weights * wrong).sum() - right.sum(), -xp.ones_like(right), weights


def hinge(xp: Any, right: Array, wrong: Array, margin: float) -> tuple[Array, Array, Array]:
    """The sum of max(0, margin - right + wrong): equation 4 of Huang et al. (2020)."""
    excess = (wrong + (margin - right)).clip(0)
    active = xp.sign(excess)
    return excess.sum(), -active.sum(1)[:, None], active


def max_margin(xp: Any, right: Array, wrong: Array, margin: float) -> tuple[Array, Array, Array]:
    """The sum of max(0, margin + angle(right) - angle(wrong)), as in the code of Braune et al. (2018)."""
    # An angle is pi/2 - arcsin(cosine), so this is the hinge on arcsines.
    near, far = right.clip(-0.9999, 0.9999), wrong.clip(-0.9999, 0.9999)
    value, by_right, by_wrong = hinge(
        xp, xp.arcsin(near), xp.where(wrong > ABSENT, xp.arcsin(far), wrong), margin
    )
    return value, by_right / xp.sqrt(1 - near * near), by_wrong / xp.sqrt(1 - far * far)
