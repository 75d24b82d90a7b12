"""Mappings that a few matrix factorisations give. Below, X and Y hold one pair of translations a row."""

from collections.abc import Callable

import numpy as np

from rarelex.core import Floats, Ints, Transform
from rarelex.mapping.normalised import Maps, Normalised

Solver = Callable[[Normalised, Normalised, Ints], Maps]

_WEIGHT_KEPT = 0.98


def least_squares(source: Normalised, target: Normalised, pairs: Ints) -> Maps:
    """min |X W - Y|, the shortest such W where the pairs are too few to decide (Mikolov et al. 2013)."""
    x, y = source[pairs[:, 0]], target[pairs[:, 1]]
    return source.through(np.linalg.lstsq(x, y, rcond=1e-5)[0]), target.through(np.eye(y.shape[1]))


def ridge(source: Normalised, target: Normalised, pairs: Ints) -> Maps:
    """min |X W + b - Y|^2 + |W|^2 on raw vectors, as in the code of Braune et al. (2018)."""
    x, y = source.vectors[pairs[:, 0]].astype(float), target.vectors[pairs[:, 1]].astype(float)
    centred = x - x.mean(axis=0)
    matrix = np.linalg.solve(centred.T @ centred + np.eye(x.shape[1]), centred.T @ y)
    intercept = y.mean(axis=0) - x.mean(axis=0) @ matrix
    return (
        Transform(matrix.astype(np.float32), intercept=intercept.astype(np.float32)),
        Transform(np.eye(y.shape[1], dtype=np.float32)),
    )


def procrustes(source: Normalised, target: Normalised, pairs: Ints) -> Maps:
    """max trace(Y' X W) over W with orthonormal columns or, if it is wide, rows (Xing et al. 2015)."""
    x, y = source[pairs[:, 0]], target[pairs[:, 1]]
    left, _, right = np.linalg.svd(x.T @ y, full_matrices=False)
    return source.through(left @ right), target.through(np.eye(y.shape[1]))


def whitened(source: Normalised, target: Normalised, pairs: Ints) -> Maps:
    """Whiten, rotate, weigh each axis by the root of its correlation, de-whiten (Artetxe et al. 2018)."""
    correlations, *sides = _canonical_axes(source[pairs[:, 0]], target[pairs[:, 1]])
    left, right = (
        white @ axes * np.sqrt(correlations) @ (axes.T @ np.linalg.solve(white, axes))
        for white, axes in sides
    )
    return source.through(left), target.through(right)


def canonical(source: Normalised, target: Normalised, pairs: Ints) -> Maps:
    """Canonical correlation analysis, with each axis weighed by its correlation.

    Unlike `whitened` it does not restore each language's variances, which differ between kinds of vectors.
    The last axes weigh almost nothing and are dropped, in blocks of 16, which makes every search cheaper.
    """
    correlations, *sides = _canonical_axes(source[pairs[:, 0]], target[pairs[:, 1]], shrink=1)
    weight = np.cumsum(correlations**2)
    kept = 16 * (1 + np.searchsorted(weight, _WEIGHT_KEPT * weight[-1]) // 16)
    left, right = ((white @ axes * correlations)[:, :kept] for white, axes in sides)
    return source.through(left), target.through(right)


def _canonical_axes(
    x: Floats, y: Floats, shrink: float = 0
) -> tuple[Floats, tuple[Floats, Floats], tuple[Floats, Floats]]:
    """The correlations, and for each side its whitening and its axes: as many as the smaller dimension."""
    x_white, y_white = _whitening(x, shrink), _whitening(y, shrink)
    x_axes, correlations, y_axes = np.linalg.svd(x_white @ (x.T @ y / len(x)) @ y_white, full_matrices=False)
    return correlations, (x_white, x_axes), (y_white, y_axes.T)


def _whitening(rows: Floats, shrink: float) -> Floats:
    """C^(-1/2) for the covariance of unit rows, shrunk towards a sphere the fewer rows there are."""
    count, dimension = rows.shape
    variances, axes = np.linalg.eigh((rows.T @ rows / count).astype(float))
    shrinkage = (dimension / count) ** 2 + shrink * dimension / count + 1e-4
    white: Floats = axes / np.sqrt(variances.clip(0) + shrinkage / dimension) @ axes.T
    return white
