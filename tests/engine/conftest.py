import os
from unittest.mock import patch

import pytest

from rarelex.engine import running_on, tiles


@pytest.fixture(scope="session")
def cluster():
    """A scheduler and two worker processes on loopback."""
    from distributed import LocalCluster

    settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    with patch.dict(os.environ):  # Dask would leave OMP_NUM_THREADS=1 behind, for all later tests.
        made = LocalCluster(n_workers=2, threads_per_worker=1, **settings)
    with made:
        yield made


@pytest.fixture(
    params=["cpu", "cluster", *(pytest.param(d, marks=pytest.mark.extra) for d in ("torch:cpu", "cuda"))]
)
def tolerance(request, monkeypatch):
    """Runs the test on each back end, in small tiles, and gives the error allowed in a cosine there."""
    monkeypatch.setattr(tiles, "WIDTH", 100)
    monkeypatch.setattr(tiles, "CELLS", 100_000)
    place = {"device": request.param}
    if request.param == "cluster":
        monkeypatch.setattr("rarelex.engine.cluster.BLOCK", 8000)
        place = {"scheduler": request.getfixturevalue("cluster").scheduler_address}
    if request.param == "cuda" and not pytest.importorskip("torch").cuda.is_available():
        pytest.skip("no CUDA device")
    with running_on(**place):
        yield 6e-4 if request.param == "cuda" else 1e-5
