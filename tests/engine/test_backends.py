"""The same tests on every back end, against dense formulas in float64."""

import numpy as np
import pytest
from made_up_vectors import two_sides
from numpy.testing import assert_allclose
from scipy.special import logsumexp, softmax

from rarelex.engine import Index, Similarity, arrays, placement
from rarelex.engine.threads import in_parallel, slices
from rarelex.retrieval import Search, fit_penalty

SOURCE, TARGET = two_sides(450, 731)
DENSE = SOURCE.astype(float) @ TARGET.astype(float).T
PENALTY = np.random.default_rng(1).uniform(-0.2, 0.6, len(TARGET)).astype(np.float32)


@pytest.mark.parametrize("k", [1, 150, 5000])
def test_top_k(tolerance, k):
    indices, scores = Similarity(SOURCE, TARGET).top_k(k, PENALTY)
    assert_allclose(scores, -np.sort(PENALTY - DENSE)[:, :k], atol=tolerance)
    assert_allclose(scores, np.take_along_axis(DENSE - PENALTY, indices, 1), atol=tolerance)
    assert (np.diff(np.sort(indices)) > 0).all()


@pytest.mark.parametrize("epsilon", [1 / 30, 0.002])
def test_soft_maxima_and_sinkhorn_step(tolerance, epsilon):
    similarity = Similarity(SOURCE, TARGET)
    rows = epsilon * logsumexp((DENSE - PENALTY) / epsilon, axis=1)
    columns = epsilon * logsumexp((DENSE - rows[:, None]) / epsilon, axis=0)
    assert_allclose(similarity.logsumexp(epsilon, PENALTY), rows, atol=tolerance)
    assert_allclose(similarity.sinkhorn_step(epsilon, PENALTY), columns, atol=tolerance)


def test_one_word_a_side_and_no_queries(tolerance):
    similarity = Similarity(SOURCE[:1], TARGET[:1])
    assert_allclose(similarity.top_k(10)[1], DENSE[:1, :1], atol=tolerance)
    assert_allclose(similarity.logsumexp(0.1), DENSE[0, :1], atol=tolerance)
    assert Similarity(SOURCE[:0], TARGET).top_k(3)[0].shape == (0, 3)


def test_penalties(tolerance):
    nn, csls, isf, hnn = (fit_penalty(rule, SOURCE, TARGET) for rule in ("nn", "csls", "isf", "hnn"))
    assert not nn.values.any()
    assert_allclose(csls.values, np.sort(DENSE, axis=0)[-10:].mean(axis=0) / 2, atol=tolerance)
    assert_allclose(isf.values, logsumexp(30 * DENSE, axis=0) / 30, atol=tolerance)
    mass = softmax(30 * (DENSE - hnn.values), axis=1).sum(axis=0)
    assert hnn.converged
    assert np.abs(mass / mass.mean() - 1).mean() < 0.011


def test_search(tolerance):
    indices, scores = Search(TARGET, PENALTY).best(SOURCE, 5)
    assert (indices == np.argsort(PENALTY - DENSE)[:, :5]).all()
    assert_allclose(scores, -np.sort(PENALTY - DENSE)[:, :5], atol=1e-6)


def test_arrays_go_there_and_back(tolerance):
    xp, to_device, to_host = arrays()
    assert_allclose(to_host(xp.exp(to_device(SOURCE) @ to_device(TARGET).T)), np.exp(DENSE), atol=tolerance)


def test_threads_run_where_their_caller_does(tolerance):
    assert set(in_parallel(lambda part: placement.backend.get(), slices(4, 1))) == {placement.backend.get()}


def test_the_place_does_not_choose_the_algorithm(tolerance, monkeypatch):
    monkeypatch.setattr("rarelex.engine.index._COSTLY", 1000)
    assert not fit_penalty("hnn", SOURCE, TARGET).converged
    assert fit_penalty("hnn", SOURCE, TARGET, solver="exact").converged
    of_the_first_ten = Index.build(TARGET[:10])
    assert Search(TARGET, PENALTY, of_the_first_ten).best(SOURCE[:5], 1)[0].max() < 10
