import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from mapping.made_up_spaces import accuracy, diagonal, embeddings, twins
from scipy.linalg import fractional_matrix_power, lstsq, orthogonal_procrustes, subspace_angles

from rarelex.core import unit
from rarelex.mapping import align, closed_forms
from rarelex.mapping.normalised import Normalised

SOURCE, TARGET = twins(noise=1, stretch=3)
PAIRS = diagonal(500)


def normalised(space):
    vectors = unit(space.vectors.astype(float))
    return unit(vectors - vectors.mean(axis=0))


X, Y = normalised(SOURCE), normalised(TARGET)


def cosines(method):
    alignment = align(SOURCE, TARGET, PAIRS, method)
    return alignment.source(SOURCE.vectors) @ alignment.target(TARGET.vectors).T


def test_least_squares_agrees_with_scipy():
    expected = unit(X @ lstsq(X[:500], Y[:500])[0]) @ Y.T
    np.testing.assert_allclose(cosines("lstsq"), expected, atol=1e-4)


def test_procrustes_agrees_with_scipy():
    expected = X @ orthogonal_procrustes(X[:500], Y[:500])[0] @ Y.T
    np.testing.assert_allclose(cosines("procrustes"), expected, atol=1e-4)


def test_ridge_penalises_the_matrix_but_not_the_intercept_on_raw_vectors():
    source = embeddings(SOURCE.vectors / 10 + 1, "s")
    design = np.c_[source.vectors, np.ones(len(source))]
    weights = lstsq(np.r_[design[:500], np.eye(20, 21)], np.r_[TARGET.vectors[:500], np.zeros((20, 20))])[0]
    alignment = align(source, TARGET, PAIRS, "ridge")
    np.testing.assert_allclose(alignment.source(source.vectors), unit(design @ weights), atol=1e-4)
    np.testing.assert_allclose(alignment.target(TARGET.vectors), unit(TARGET.vectors), atol=1e-6)


def test_whitened_follows_the_four_steps_of_the_paper():
    roots = [fractional_matrix_power(rows[:500].T @ rows[:500], 0.5) for rows in (X, Y)]
    x, y = X @ np.linalg.inv(roots[0]), Y @ np.linalg.inv(roots[1])
    u, s, vt = np.linalg.svd(x[:500].T @ y[:500])
    expected = unit(x @ u * s**0.5 @ u.T @ roots[0] @ u) @ unit(y @ vt.T * s**0.5 @ vt @ roots[1] @ vt.T).T
    np.testing.assert_allclose(cosines("whitened"), expected, atol=5e-3)


def test_canonical_axes_have_scipys_correlations():
    left, right = closed_forms.canonical(Normalised(SOURCE.vectors), Normalised(TARGET.vectors), PAIRS)
    found = np.vecdot(unit((X[:500] @ left.matrix).T), unit((Y[:500] @ right.matrix).T))
    expected = np.cos(subspace_angles(X[:500], Y[:500]))[::-1]
    np.testing.assert_allclose(found, expected[: len(found)], atol=0.01)


def test_canonical_drops_the_axes_that_the_spaces_do_not_share():
    random = np.random.default_rng(0)
    common = random.normal(size=(5000, 10))
    source, target = (embeddings(np.c_[common, random.normal(size=(5000, 30))], side) for side in "st")
    left, right = closed_forms.canonical(
        Normalised(source.vectors), Normalised(target.vectors), diagonal(5000)
    )
    assert left.matrix.shape == right.matrix.shape == (40, 16)


def test_whitening_stays_sound_with_fewer_seeds_than_dimensions():
    source, target = twins(dimension=60, noise=0.3)
    found = {
        m: accuracy(align(source, target, diagonal(45), m), source, target, 45)
        for m in ("whitened", "procrustes")
    }
    assert found["whitened"] >= found["procrustes"] > 0.7


@settings(derandomize=True, deadline=None, max_examples=15)
@given(st.sampled_from(["lstsq", "procrustes", "whitened"]), st.integers(0, 99))
def test_the_lengths_of_the_vectors_do_not_matter(method, seed):
    lengths = np.random.default_rng(seed).uniform(0.01, 100, (len(SOURCE), 1))
    source = embeddings(SOURCE.vectors * lengths, "s")
    alignment = align(source, TARGET, PAIRS, method)
    found = alignment.source(source.vectors) @ alignment.target(TARGET.vectors).T
    np.testing.assert_allclose(found, cosines(method), atol=1e-4)
