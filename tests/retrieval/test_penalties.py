import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from made_up_vectors import two_sides
from scipy.optimize import linear_sum_assignment

from rarelex.core import RarelexError, unit
from rarelex.engine import Similarity
from rarelex.retrieval import RULES, fit_penalty
from rarelex.retrieval.sinkhorn import sinkhorn


def accuracy(source, target, penalty):
    return np.mean(Similarity(source, target).top_k(1, penalty)[0][:, 0] == np.arange(len(source)))


@pytest.mark.parametrize("epsilon", [1 / 30, 1 / 60])
def test_hubless_nn_agrees_with_pot(monkeypatch, epsilon):
    monkeypatch.setenv("POT_BACKEND_DISABLE_PYTORCH", "1")
    import ot

    source, target = two_sides(120, 170)
    cost = 1 - source.astype(float) @ target.T
    _, log = ot.sinkhorn(ot.unif(120), ot.unif(170), cost, epsilon, numItermax=20_000, log=True)
    potential = -epsilon * np.log(log["v"])
    ours = sinkhorn(Similarity(source, target), epsilon, steps=2000, tolerance=1e-5)
    assert ours.converged
    np.testing.assert_allclose(ours.values, potential - potential.mean(), atol=2e-4)


def test_one_step_is_the_inverted_softmax():
    source, target = two_sides(120, 170)
    first, inverted = (
        sinkhorn(Similarity(source, target), 1 / 30, steps=1),
        fit_penalty("isf", source, target),
    )
    np.testing.assert_allclose(first.values, inverted.values - inverted.values.mean(), atol=1e-6)
    assert not first.converged


def test_hubless_nn_approaches_the_exact_assignment_as_epsilon_shrinks():
    source, target = two_sides(60, 60, dimension=8)
    similarity, assigned = Similarity(source, target), linear_sum_assignment(source @ target.T, True)[1]
    shares = [
        np.mean(similarity.top_k(1, sinkhorn(similarity, epsilon, 3000, 1e-4).values)[0][:, 0] == assigned)
        for epsilon in (0.3, 0.03, 0.001)
    ]
    assert shares[0] < shares[1] < shares[2] == 1


def test_the_synthetic_check_of_huang_et_al_ranks_the_rules():
    """At a fifth of its size. benchmarks/speed_accuracy.py has the whole."""
    random = np.random.default_rng(0)
    source, target = unit(random.uniform(-1, 1, (2000, 300))) + random.normal(0, 0.1, (2, 2000, 300))
    similarity, lengths = Similarity(source, target), [(side**2).sum(axis=1) / 2 for side in (source, target)]
    penalties = lengths[1], similarity.T.logsumexp(0.05, lengths[0]), sinkhorn(similarity, 0.05).values
    nn, isf, hnn = (accuracy(source, target, penalty) for penalty in penalties)
    assert nn + 0.1 < isf < hnn - 0.02


@pytest.mark.parametrize("rule", ["csls", "isf", "hnn"])
def test_the_fast_solver_translates_as_well_as_the_exact_one(rule):
    source, target = two_sides(6000, 7000, dimension=48)
    exact, fast = (fit_penalty(rule, source, target, solver=solver).values for solver in ("exact", "fast"))
    assert np.corrcoef(exact, fast)[0, 1] > (0.9 if rule == "hnn" else 0.99)
    assert accuracy(source, target, fast) > accuracy(source, target, exact) - 0.01


def test_large_vocabularies_get_the_fast_solver_and_the_seed_fixes_it(monkeypatch):
    source, target = two_sides(900, 1000)
    exact, fast = (fit_penalty("csls", source, target, solver=solver).values for solver in ("exact", "fast"))
    assert (fit_penalty("csls", source, target).values == exact).all()
    monkeypatch.setattr("rarelex.engine.index._COSTLY", 1000)
    assert (fit_penalty("csls", source, target).values == fast).all()
    assert (exact != fast).any()


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.sampled_from(RULES), st.sampled_from(["exact", "fast"]), *[st.integers(1, 14)] * 3)
def test_tiny_vocabularies(rule, solver, sources, targets, dimension):
    values = fit_penalty(rule, *two_sides(sources, targets, dimension), solver=solver).values
    assert (values.shape, values.dtype) == ((targets,), np.float32)
    assert np.isfinite(values).all()


@pytest.mark.parametrize(("rule", "solver"), [("knn", "auto"), ("nn", "quick")])
def test_unknown_names(rule, solver):
    with pytest.raises(RarelexError, match="Expected one of"):
        fit_penalty(rule, *two_sides(5, 5), solver=solver)
