"""Mappings that a few matrix factorisations give. `x` and `y` hold one pair of translations a row."""

import numpy as np

from rarelex.data import Floats

Maps = tuple[Floats, Floats]


def least_squares(x: Floats, y: Floats) -> Maps:
    """min |x W - y|, the shortest such W where the pairs are too few to decide (Mikolov et al. 2013)."""
    return np.linalg.lstsq(x, y, rcond=1e-6)[0], np.eye(y.shape[1])


def ridge(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """The W and b of min |x W + b - y|^2 + |W|^2, as in the code of Braune et al. (2018)."""
    x_mean, y_mean = x.mean(axis=0, dtype=np.float64), y.mean(axis=0, dtype=np.float64)
    x, y = x - x_mean, y - y_mean
    matrix = np.linalg.solve(x.T @ x + np.eye(x.shape[1]), x.T @ y)
    return matrix, y_mean - x_mean @ matrix


def procrustes(x: Floats, y: Floats) -> Maps:
    """max trace(y' x W) over orthogonal W (Xing et al. 2015)."""
    return nearest_orthogonal(x.T @ y), np.eye(y.shape[1])


def nearest_orthogonal(matrix: Floats) -> Floats:
    """The polar factor: orthonormal columns or, for a wide matrix, rows."""
    left, _, right = np.linalg.svd(matrix, full_matrices=False)
    polar: Floats = left @ right
    return polar


def whitened(x: Floats, y: Floats) -> Maps:
    """Whiten, rotate onto the canonical axes, weigh each by the root of its correlation, and de-whiten.

    Artetxe et al. (2018). The shared space has the smaller of the two dimensions.
    """
    (x_white, x_back), (y_white, y_back) = _whitening(x), _whitening(y)
    x_axes, correlations, y_axes = np.linalg.svd(x_white @ (x.T @ y / len(x)) @ y_white, full_matrices=False)
    weights = np.sqrt(correlations)
    return (
        x_white @ x_axes * weights @ (x_axes.T @ x_back @ x_axes),
        y_white @ y_axes.T * weights @ (y_axes @ y_back @ y_axes.T),
    )


def _whitening(rows: Floats) -> tuple[Floats, Floats]:
    """C^(-1/2) and C^(1/2) of the rows' covariance, shrunk towards a sphere as the rows get too few for it."""
    count, dimension = rows.shape
    variances, axes = np.linalg.eigh((rows.T @ rows / count).astype(np.float64))
    spread = np.sqrt(variances.clip(0) + max((dimension / count) ** 2, 1e-4) / dimension)
    return axes / spread @ axes.T, axes * spread @ axes.T
