"""The mappings by name."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rarelex.mapping import closed_forms, losses
from rarelex.mapping.descent import Training


@dataclass(frozen=True)
class Method:
    """A closed form, then perhaps training. `grid` has the values of its fields to try on held-out pairs."""

    solve: closed_forms.Solver
    training: Training | None = None
    grid: Mapping[str, tuple[float, ...]] = field(default_factory=dict)


BY_NAME = {
    "lstsq": Method(closed_forms.least_squares),
    "ridge": Method(closed_forms.ridge),
    "procrustes": Method(closed_forms.procrustes),
    "whitened": Method(closed_forms.whitened),
    "max-margin": Method(
        closed_forms.procrustes,
        Training(losses.max_margin, 0.4, rate=1e-2, hard=0, negatives=2000, by_frequency=True),
        {"scale": (0.1, 0.2, 0.4, 0.8, 1.3), "negatives": (100, 500, 2000)},
    ),
    "hinge": Method(
        closed_forms.procrustes,
        Training(losses.hinge, 0.2, rate=3e-3, orthogonal=True),
        {"scale": (0.05, 0.1, 0.2, 0.4)},
    ),
    "rcsls": Method(closed_forms.procrustes, Training(losses.rcsls, 10, rate=1e-2, hard=4, both_ways=True)),
    "contrastive": Method(
        closed_forms.canonical, Training(losses.contrastive, 0.08, rate=1e-3, both_maps=True)
    ),
}
