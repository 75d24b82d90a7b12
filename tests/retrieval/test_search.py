import subprocess
import sys

import numpy as np
import pytest
from made_up_vectors import two_sides

from rarelex.engine import Index
from rarelex.retrieval import Search, fit_penalty, fit_search

SOURCE, TARGET = two_sides(500, 30_000)
PENALTY = np.random.default_rng(1).uniform(0.2, 0.3, len(TARGET)).astype(np.float32)


@pytest.fixture(scope="module")
def index():
    return Index.build(TARGET)


def test_indexed_search_finds_what_exact_search_finds(index):
    dense = SOURCE @ TARGET.T - PENALTY
    found, scores = Search(TARGET, PENALTY, index).best(SOURCE, 10)
    np.testing.assert_allclose(scores, np.take_along_axis(dense, found, 1), atol=1e-6)
    assert (np.diff(scores) <= 0).all()
    assert np.mean(scores >= np.partition(dense, -10)[:, -10:-9] - 1e-6) > 0.99


@pytest.mark.parametrize("indexed", [False, True])
def test_an_answer_does_not_depend_on_the_batch(index, indexed):
    search = Search(TARGET, PENALTY, index if indexed else None)
    together = search.best(SOURCE, 30)
    for rows in ([3], [499, 0, 7], np.arange(100)[::-1]):
        np.testing.assert_equal(search.best(SOURCE[rows], 30), tuple(part[rows] for part in together))


def test_sharing_the_index_changes_nothing(monkeypatch):
    monkeypatch.setattr("rarelex.retrieval.search.EXACT_SIZE", 1000)
    search = fit_search("hnn", SOURCE, TARGET[:2000], solver="fast", seed=3)
    assert search.index is not None
    assert (search.penalty == fit_penalty("hnn", SOURCE, TARGET[:2000], solver="fast", seed=3).values).all()


def test_a_few_queries_of_a_mapped_index_load_no_compiler(index, tmp_path):
    stored = {name: getattr(index, name) for name in Index.__dataclass_fields__}
    for name, array in {**stored, "target": TARGET, "penalty": PENALTY}.items():
        np.save(tmp_path / name, array)
    script = """
import sys, numpy as np
from rarelex.engine import Index
from rarelex.retrieval import Search
target, penalty, *rest = (np.load(f"{n}.npy", mmap_mode="r") for n in ["target", "penalty", *sys.argv[1:]])
print(*Search(target, penalty, Index(*rest)).best(target[5:8], 30)[0][:, 0])
print(*{"numba", "scipy", "faiss", "torch", "dask"} & set(sys.modules))
"""
    printed = subprocess.check_output([sys.executable, "-c", script, *stored], cwd=tmp_path, text=True)
    assert printed.split() == [str(row) for row in (TARGET[5:8] @ TARGET.T - PENALTY).argmax(axis=1)]
