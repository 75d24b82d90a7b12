from itertools import product

import numpy as np
import pytest

from rarelex.core import Candidates
from rarelex.ranking import network
from rarelex.ranking.features import BUCKETS
from rarelex.ranking.learned import Learned
from rarelex.ranking.network import Network
from rarelex.ranking.ranker import Examples
from rarelex.ranking.weighted import WeightedSum


def table_of(columns, size, targets=None):
    rows = len(next(iter(columns.values())))
    queries = [f"q{query}" for query in range(rows // size)]
    return Candidates(queries, np.arange(rows) // size, targets or ["word"] * rows, columns)


def test_the_gradient_is_that_of_the_loss():
    random = np.random.default_rng(0)
    features, traits, sizes = random.normal(size=(9, 4)), random.integers(5, size=(9, 2)), np.array([4, 2, 3])
    right = np.array([1, 0, 1, 0, 0, 0, 0, 1, 0], bool)
    model = Network(random.normal(size=(4, 3)), random.normal(size=3), random.normal(size=BUCKETS))

    def loss():
        scores = model(features, traits)
        groups = zip(np.split(np.exp(scores), [4, 6]), np.split(right, [4, 6]), strict=True)
        listwise = sum(-np.log(odds[good].sum() / odds.sum()) for odds, good in groups if good.any())
        return listwise + network.POINTWISE * (np.logaddexp(0, scores - 3) - right * (scores - 3)).sum()

    gradients = network.gradients(model, features, traits, right, sizes)
    for weights, gradient in zip((model.inner, model.outer, model.traits[:5]), gradients, strict=True):
        for index in np.ndindex(weights.shape):
            before = loss()
            weights[index] += 1e-6
            assert (loss() - before) / 1e-6 == pytest.approx(gradient[index], abs=1e-3)
            weights[index] -= 1e-6


@pytest.mark.parametrize("seed", range(3))
def test_grid_search_does_as_well_as_trying_every_weight(seed):
    random = np.random.default_rng(seed)
    right = np.arange(300) % 6 == 5
    values = (random.random((3, 300)) + np.outer([0.3, 0.1, 0], right)).astype(np.float32)
    values[random.random(values.shape) < 0.2] = np.nan
    table = table_of(dict(zip("abc", values, strict=True)), 6)

    def hits(scores):
        return (scores.reshape(-1, 6).argmax(axis=1) == 5).sum()

    best = max(hits(np.array(steps) / 10 @ np.nan_to_num(values)) for steps in product(range(11), repeat=3))
    assert hits(WeightedSum.fit(table, right, list("abc")).judge(table)[0]) == best


def noisy_table(seed, queries=1500):
    """Each row has a known chance: the softmax of twice its signal, with a rival that is never offered."""
    random = np.random.default_rng(seed)
    signal = random.normal(size=(queries, 6))
    drawn = (2 * signal + random.gumbel(size=signal.shape)).argmax(axis=1)
    chances = np.exp(2 * signal) / np.exp(2 * signal).sum(axis=1, keepdims=True)
    columns = {"good.signal": signal[:, :5].ravel(), "idle.noise": random.normal(size=queries * 5)}
    return table_of(columns, 5), (drawn[:, None] == np.arange(5)).ravel(), chances[:, :5].ravel()


@pytest.fixture(scope="module")
def learned():
    table, right, _ = noisy_table(0)
    return Learned.fit(Examples(table, right, np.ones(len(table.queries), bool)), seed=0)[0]


def test_confidence_is_the_chance_of_being_right(learned):
    table, _, chances = noisy_table(1)
    scores, confidence = learned.judge(table)
    first = scores.reshape(-1, 5).argmax(axis=1) + table.bounds[:-1]
    assert confidence[first].mean() == pytest.approx(chances[first].mean(), abs=0.03)
    assert np.corrcoef(confidence, chances)[0, 1] > 0.93
    assert (np.diff(confidence[np.lexsort((-scores, table.owner))].reshape(-1, 5)) <= 0).all()


def test_reasons_name_the_evidence_that_decided(learned):
    reasons = learned.reasons(noisy_table(1)[0])
    assert np.abs(reasons["good"]).mean() > 5 * np.abs(reasons["idle"]).mean()


def test_endings_are_learned_without_any_column():
    endings = np.random.default_rng(0).permuted(np.tile(["en", "er", "st"], (300, 1)), axis=1).ravel()
    table = table_of({"flat.value": np.zeros(900)}, 3, [f"stem{ending}" for ending in endings])
    ranker, _ = Learned.fit(Examples(table, endings == "er", np.ones(300, bool)), seed=0)
    assert ranker.basis["p_at_1"] == 1
