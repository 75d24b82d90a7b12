"""The mappings by name."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from rarelex.mapping import closed_forms, losses
from rarelex.mapping.batches import Negatives
from rarelex.mapping.descent import Descent


@dataclass(frozen=True)
class Method:
    """A closed form, then perhaps gradient descent. `grid` has the arguments of `descent` to tune."""

    solve: closed_forms.Solver
    descent: Callable[..., Descent] | None = None
    grid: Mapping[str, tuple[float, ...]] = field(default_factory=dict)


def _max_margin(margin: float = 0.4, negatives: int = 2000) -> Descent:
    return Descent(
        partial(losses.max_margin, margin=margin), 3e-3, Negatives(negatives, hard=0, by_frequency=True)
    )


def _hinge(margin: float = 0.2, rate: float = 1e-3) -> Descent:
    return Descent(partial(losses.hinge, margin=margin), rate, Negatives(1000), orthogonal=True)


def _rcsls() -> Descent:
    return Descent(partial(losses.rcsls, neighbours=10), 3e-3, Negatives(1000, hard=4), both_ways=True)


def _contrastive() -> Descent:
    return Descent(
        partial(losses.contrastive, temperature=0.065), 2e-3, Negatives(2000), fewest_steps=50, both_maps=True
    )


BY_NAME = {
    "lstsq": Method(closed_forms.least_squares),
    "ridge": Method(closed_forms.ridge),
    "procrustes": Method(closed_forms.procrustes),
    "whitened": Method(closed_forms.whitened),
    "max-margin": Method(
        closed_forms.procrustes,
        _max_margin,
        {"margin": (0.1, 0.2, 0.4, 0.8, 1.3), "negatives": (100, 500, 2000)},
    ),
    "hinge": Method(
        closed_forms.procrustes, _hinge, {"margin": (0.1, 0.2, 0.4, 0.8), "rate": (3e-4, 1e-3, 3e-3)}
    ),
    "rcsls": Method(closed_forms.procrustes, _rcsls),
    "contrastive": Method(closed_forms.canonical, _contrastive),
}
