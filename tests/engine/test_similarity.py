import tracemalloc
from contextlib import contextmanager
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from made_up_vectors import two_sides

from rarelex.core import RarelexError
from rarelex.core.messages import watcher
from rarelex.engine import Similarity, keys, running_on, tiles
from rarelex.engine.threads import cores, in_parallel, slices

quick = settings(derandomize=True, deadline=None, max_examples=60)


def small_integers(*shape):
    return arrays(np.float32, st.tuples(*shape), elements=st.integers(-2, 2))


@quick
@given(
    rows=small_integers(st.integers(1, 9), st.just(3)),
    columns=small_integers(st.integers(1, 40), st.just(3)),
    k=st.integers(0, 50),
    width=st.integers(1, 20),
)
def test_ties_go_to_the_earlier_column_whatever_the_tiles(rows, columns, k, width):
    with patch.object(tiles, "WIDTH", width):
        indices, _ = Similarity(rows, columns).top_k(k)
    assert (indices == np.argsort(-(rows @ columns.T), kind="stable")[:, :k]).all()


@quick
@given(arrays(np.float32, 20, elements=st.floats(width=32, allow_nan=False)))
def test_keys_sort_as_their_scores_do(scores):
    columns, sorted_scores = keys.unpack(keys.largest(keys.pack(scores, np.arange(20)), 20))
    assert (sorted_scores == np.sort(scores)[::-1]).all()
    assert (sorted_scores == scores[columns]).all()


def test_the_matrix_is_never_held_whole(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    monkeypatch.setattr(tiles, "CELLS", 1 << 20)
    similarity = Similarity(*two_sides(5000, 12_000, 8))
    tracemalloc.start()
    similarity.top_k(10)
    similarity.sinkhorn_step(1 / 30, similarity.T.logsumexp(1 / 30))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5000 * 12_000 * 4 / 8


def test_a_long_pass_reports_every_row(monkeypatch):
    monkeypatch.setattr("rarelex.engine.similarity._LONG", 100)
    totals, amounts = [], []

    @contextmanager
    def watch(label, total):
        totals.append(total)
        yield amounts.append

    token = watcher.set(watch)
    Similarity(*two_sides(3000, 50)).top_k(1)
    watcher.reset(token)
    assert totals == [sum(amounts)] == [3000]
    assert len(amounts) > 1


def test_an_interruption_leaves_the_rest_undone():
    started = []
    results = in_parallel(started.append, slices(10_000, 1))
    next(results)
    with pytest.raises(KeyboardInterrupt):
        results.throw(KeyboardInterrupt)
    assert len(started) <= 2 * cores() + 1


@pytest.mark.parametrize(
    ("place", "message"),
    [
        ({"device": "gpu"}, "no device 'gpu'"),
        ({"device": "cuda:x"}, "Expected cpu, cuda or cuda:N"),
        ({"device": "cuda", "scheduler": "anywhere"}, "Choose one"),
        pytest.param({"device": "cuda:99"}, "no device cuda:99", marks=pytest.mark.extra),
    ],
)
def test_a_wrong_place_is_an_error(place, message):
    with pytest.raises(RarelexError, match=message), running_on(**place):
        pass


@pytest.mark.parametrize(("place", "extra"), [({"device": "cuda"}, "gpu"), ({"scheduler": "a"}, "cluster")])
def test_a_missing_extra_gives_its_install_command(monkeypatch, place, extra):
    monkeypatch.setattr("rarelex.engine.placement.find_spec", lambda module: None)
    with pytest.raises(RarelexError, match=rf"pip install '\.\[{extra}\]'"), running_on(**place):
        pass
