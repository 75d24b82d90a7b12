"""The GPU's code, on PyTorch's CPU device."""

import sys
from types import SimpleNamespace

import numpy as np
import pytest
from made_up_vectors import two_sides

from rarelex.core import RarelexWarning
from rarelex.engine import Similarity, placement, running_on
from rarelex.engine.threads import in_parallel, slices
from rarelex.retrieval import Search

pytestmark = pytest.mark.extra

SOURCE, TARGET = two_sides(80, 500)


def test_the_targets_go_to_the_device_once_for_all_threads(monkeypatch, tmp_path):
    from rarelex.engine.device import Device

    sent, send = [], Device._send
    monkeypatch.setattr(
        Device, "_send", lambda self, vectors: sent.append(len(vectors)) or send(self, vectors)
    )
    np.save(tmp_path / "target.npy", TARGET)
    search = Search(np.load(tmp_path / "target.npy", "r"), np.zeros(500, np.float32))
    with running_on("torch:cpu"):
        found = list(in_parallel(lambda part: search.best(SOURCE[part], 1)[0], slices(80, 10)))
        assert len(placement.backend.get().copies._copies) == 1
    assert sorted(sent) == [10] * 8 + [500]
    assert (np.concatenate(found)[:, 0] == (SOURCE @ TARGET.T).argmax(axis=1)).all()


def no_compiler(*arguments):
    raise RuntimeError("Failed to find C compiler.")


@pytest.mark.parametrize("kernel", [None, SimpleNamespace(logsumexp=no_compiler)])
def test_without_triton_or_a_compiler_pytorch_takes_over_with_one_warning(monkeypatch, kernel):
    monkeypatch.setitem(sys.modules, "rarelex.engine.fused", kernel)
    with running_on("torch:cpu"), pytest.warns(RarelexWarning, match="Triton and a C compiler") as said:
        placement.backend.get().could_fuse = True
        stepped = Similarity(SOURCE, TARGET).sinkhorn_step(0.1, np.zeros(500, np.float32))
    assert len(said) == 1
    expected = Similarity(SOURCE, TARGET).sinkhorn_step(0.1, np.zeros(500, np.float32))
    np.testing.assert_allclose(stepped, expected, atol=1e-5)
