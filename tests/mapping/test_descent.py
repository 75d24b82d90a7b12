import numpy as np
import pytest
from mapping.made_up_spaces import accuracy, diagonal, twins
from scipy.special import logsumexp

from rarelex.core import unit
from rarelex.engine import running_on
from rarelex.mapping import align, losses
from rarelex.mapping.batches import among
from rarelex.mapping.descent import differentiate

TRAINED = ["max-margin", "hinge", "rcsls", "contrastive"]
# Each loss, a value of its scale, and its formula for one pair.
FORMULAS = [
    (losses.contrastive, 0.1, lambda right, wrong: logsumexp(np.r_[right, wrong] / 0.1) - right / 0.1),
    (losses.rcsls, 3, lambda right, wrong: np.sort(wrong)[-3:].mean() - right),
    (losses.rcsls, 50, lambda right, wrong: wrong.mean() - right),
    (losses.hinge, 0.3, lambda right, wrong: np.maximum(0, 0.3 - right + wrong).sum()),
    (
        losses.max_margin,
        1.3,
        lambda right, wrong: np.maximum(0, 1.3 + np.arccos(right) - np.arccos(wrong)).sum(),
    ),
]


@pytest.mark.parametrize(("loss", "scale", "formula"), FORMULAS)
def test_a_loss_equals_its_formula_and_its_gradients_the_numerical_ones(loss, scale, formula):
    random = np.random.default_rng(0)
    x, y = random.normal(size=(6, 5)), random.normal(size=(6 + 12, 7))
    matrices = [random.normal(size=(5, 4)), random.normal(size=(7, 4))]
    true = np.array([[0, 0, 4], [2, 5, 5]])

    def total():
        cosines = unit(x @ matrices[0]) @ unit(y @ matrices[1]).T
        return sum(
            formula(row[pair], np.delete(row[6:], true[1, true[0] == pair]))
            for pair, row in enumerate(cosines)
        )

    value, gradients = differentiate(
        np, lambda *batch: loss(*batch, scale), matrices, (True, True), x, y, true
    )
    assert value == pytest.approx(total())
    for matrix, gradient in zip(matrices, gradients, strict=True):
        for cell in np.ndindex(matrix.shape):
            matrix[cell] += 1e-6
            above = total()
            matrix[cell] -= 2e-6
            below = total()
            matrix[cell] += 1e-6
            assert gradient[cell] == pytest.approx((above - below) / 2e-6, abs=1e-5)


@pytest.mark.parametrize("method", ["max-margin", "rcsls"])
def test_training_learns_a_stretch_that_its_orthogonal_start_cannot(method):
    source, target = twins(noise=0.3, stretch=30)
    before, after = (
        accuracy(align(source, target, diagonal(300), m), source, target, 300) for m in ("procrustes", method)
    )
    assert 1 - after < (1 - before) / 3


def test_the_hinge_stays_orthogonal_and_lowers_the_loss_of_the_paper():
    source, target = twins(noise=0.6, stretch=5)
    start, trained = (align(source, target, diagonal(300), method) for method in ("procrustes", "hinge"))

    def loss(alignment):
        cosines = alignment.source(source.vectors[:300]) @ alignment.target(target.vectors).T
        excess = trained.settings["margin"] - cosines.diagonal()[:, None] + cosines
        return excess[~np.eye(300, 600, dtype=bool)].clip(0).sum()

    np.testing.assert_allclose(trained.source.matrix.T @ trained.source.matrix, np.eye(20), atol=1e-4)
    assert loss(trained) < 0.95 * loss(start)


@pytest.mark.extra
@pytest.mark.parametrize("device", ["torch:cpu", "cuda"])
@pytest.mark.parametrize("method", TRAINED)
def test_pytorch_learns_the_same_mapping(method, device):
    import torch

    if device == "cuda" and not torch.cuda.is_available():
        pytest.skip("no GPU")
    source, target = twins(noise=0.5, stretch=5)
    here = align(source, target, diagonal(300), method)
    with running_on(device=device):
        there = align(source, target, diagonal(300), method, start=here)
    assert np.vecdot(here.source(source.vectors), there.source(source.vectors)).min() > 0.995
    assert np.vecdot(here.target(target.vectors), there.target(target.vectors)).min() > 0.995


def test_known_translations_are_found_among_the_negatives():
    random = np.random.default_rng(0)
    pairs, (rows, columns) = random.integers(20, size=(90, 2)), random.integers(25, size=(2, 30))
    known = set(map(tuple, pairs))
    expected = {(i, j) for i in range(30) for j in range(30) if (rows[i], columns[j]) in known}
    assert set(zip(*among(pairs, rows, columns), strict=True)) == expected
