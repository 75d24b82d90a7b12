import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from llvmlite.binding import get_host_cpu_features
from made_up_vectors import two_sides
from numpy.testing import assert_allclose
from scipy.special import logsumexp

from rarelex.engine import Index, keys
from rarelex.engine.codes import ZERO, Codes
from rarelex.engine.lists import FEW, Lists
from rarelex.retrieval.neighbours import neighbours

SOURCE, TARGET = two_sides(900, 8000)
PENALTY = np.random.default_rng(1).uniform(0.2, 0.3, len(TARGET)).astype(np.float32)
DENSE = SOURCE @ TARGET.T - PENALTY


@pytest.fixture(scope="module")
def index():
    return Index.build(TARGET)


def recall(found, scores=DENSE):
    best = np.argpartition(-scores, 10)[:, :10]
    return (found[:, :, None] == best[:, None]).any(axis=1).mean()


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.integers(1, 3 * FEW), st.integers(1, 70), st.integers(1, 41), st.integers(1, 12))
def test_scans_of_any_shape_equal_the_integer_product(rows, columns, dimension, k):
    left, right = map(Codes.of, two_sides(rows, columns, dimension))
    products = (left.values.astype(int) - ZERO) @ (right.values.astype(int) - ZERO).T
    scores = products.astype(np.float32) * right.scales * left.scales[:, None] - PENALTY[:columns]
    lists, k = Lists.whole(right, PENALTY[:columns]), min(k, columns)
    places, best = keys.unpack(lists.top_k(left, k))
    assert (places == np.argsort(-scores, kind="stable")[:, :k]).all()
    assert (best == np.take_along_axis(scores, places, 1)).all()
    assert_allclose(lists.sum_of_powers(left), np.exp2(scores).sum(axis=1), rtol=3e-4)


def extremes(dimension):
    """Rows that fill one half of the sums, or one pair of coordinates, or that all round up."""
    axes = np.arange(dimension)
    shapes = [
        axes < 2,
        axes // 2 == 1,
        axes % 4 < 2,
        axes % 4 > 1,
        *(axes < n for n in range(3, dimension, 7)),
    ]
    return np.r_[shapes, -np.array(shapes, int)].astype(np.float32)


@pytest.mark.parametrize("dimension", [100, 300, 1024])
def test_no_sum_overflows(dimension):
    codes = Codes.of(np.tile(extremes(dimension), (2, 1)))
    integers, size = codes.values.astype(int) - ZERO, len(codes.scales)
    assert size > FEW
    unscaled = Codes(codes.values, np.ones(size, np.float32))
    places, scores = keys.unpack(Lists.whole(unscaled, np.zeros(size, np.float32)).top_k(unscaled, size))
    assert (scores == np.take_along_axis(integers @ integers.T, places, 1)).all()


def test_an_index_with_the_codes_of_an_earlier_model(index):
    scales = np.abs(TARGET[index.order]).max(axis=1) / 127
    values = (np.rint(TARGET[index.order] / scales[:, None]) + ZERO).astype(np.uint8)
    found, scores = replace(index, values=values, scales=scales).top_k(SOURCE, 12, PENALTY, 10_000)
    assert recall(found) > 0.99
    assert_allclose(scores, np.take_along_axis(DENSE, found, 1), atol=0.015)


def test_a_tenth_of_the_lists_hold_most_neighbours(index):
    found, scores = index.top_k(SOURCE, 10, PENALTY, len(index.means) // 10)
    assert recall(found) > 0.75
    assert_allclose(scores, np.take_along_axis(DENSE, found, 1), atol=0.01)
    assert recall(index.top_k(SOURCE, 12, PENALTY, 10_000)[0]) > 0.998


def test_a_costly_pass_is_approximated_only_on_request(monkeypatch):
    monkeypatch.setattr("rarelex.engine.index._COSTLY", 1000)
    cosines = SOURCE @ TARGET.T
    assert 0.95 < recall(neighbours(SOURCE, TARGET, 10, exact=False)[0], cosines) < 0.999
    assert recall(neighbours(SOURCE, TARGET, 10, exact=True)[0], cosines) > 0.9999


def test_more_answers_than_the_probed_lists_hold(index):
    found, _ = index.top_k(SOURCE[:60], 1000, PENALTY, 1)
    assert (np.diff(np.sort(found)) > 0).all()


def test_the_lists_not_probed_are_accounted_for(index):
    exact = logsumexp(10 * DENSE, axis=1) / 10
    assert_allclose(index.logsumexp(SOURCE, 0.1, PENALTY, 10_000), exact, atol=0.003)
    error = index.logsumexp(SOURCE, 0.1, PENALTY, 6) - exact
    assert abs(error.mean()) < 0.005
    assert error.std() < 0.01


def test_identical_vectors():
    index = Index.build(np.tile(TARGET[:1], (1000, 1)))
    assert (index.top_k(SOURCE, 3, np.zeros(1000, np.float32))[0] == [0, 1, 2]).all()


MASKED = """
import numpy as np
from rarelex.engine import Index, instructions
source, target, penalty = np.load("in.npz").values()
{prelude}
index = Index.build(target)
np.savez("out.npz", *index.top_k(source, 10, penalty, 5), index.logsumexp(source, 0.1, penalty, 6))
print(instructions.FORM.name)
"""


@pytest.mark.parametrize(
    ("name", "features", "prelude"),
    [
        ("portable", "", ""),
        ("AVX2", "+avx2", ""),
        # With these features, the same instruction has an encoding that a CPU without AVX-VNNI runs.
        pytest.param(
            "AVX-VNNI",
            "+avx512vnni,+avx512vl",
            "instructions.FORM = instructions.FORMS['+avxvnni']",
            marks=pytest.mark.extra,
        ),
    ],
)
def test_other_cpus_build_the_same_index_and_give_the_same_bits(index, tmp_path, name, features, prelude):
    if not all(get_host_cpu_features().get(feature[1:]) for feature in features.split(",") if feature):
        pytest.skip(f"this CPU lacks {features}")
    np.savez(tmp_path / "in.npz", SOURCE, TARGET, PENALTY)
    masked = {**os.environ, "NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": features}
    command = [sys.executable, "-c", MASKED.format(prelude=prelude)]
    assert subprocess.check_output(command, cwd=tmp_path, env=masked, text=True).strip() == name
    with np.load(tmp_path / "out.npz") as theirs:
        *best, sums = theirs.values()
    np.testing.assert_equal(tuple(best), index.top_k(SOURCE, 10, PENALTY, 5))
    assert_allclose(sums, index.logsumexp(SOURCE, 0.1, PENALTY, 6), atol=1e-5)
