"""Two spaces and some pairs in, the way from each into a shared space out."""

from dataclasses import dataclass

import numpy as np

from rarelex.data import Embeddings, Ints, Transform, unit
from rarelex.mapping import closed_forms

METHODS = ("lstsq", "ridge", "procrustes", "whitened", "max-margin", "hinge", "rcsls", "contrastive")


@dataclass(frozen=True, eq=False)
class Alignment:
    source: Transform
    target: Transform
    mined: Ints
    settings: dict[str, float]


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
    x, y = source.vectors[pairs[:, 0]], target.vectors[pairs[:, 1]]
    if method == "ridge":
        matrix, intercept = closed_forms.ridge(x, y)
        mapped = Transform(matrix.astype(np.float32), intercept=intercept.astype(np.float32))
        return Alignment(mapped, Transform(np.eye(y.shape[1], dtype=np.float32)), pairs[:0], {})
    a, b = (unit(side.vectors[:: 1 + len(side) // 50000]).mean(axis=0) for side in (source, target))
    solve = {"lstsq": closed_forms.least_squares, "procrustes": closed_forms.procrustes}
    left, right = solve.get(method, closed_forms.whitened)(unit(unit(x) - a), unit(unit(y) - b))
    return Alignment(
        Transform(left.astype(np.float32), a), Transform(right.astype(np.float32), b), pairs[:0], {}
    )
