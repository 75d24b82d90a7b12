import os
import socket
from contextlib import contextmanager

import dask
import numpy as np
import psutil
import pytest
from distributed import Client, LocalCluster
from made_up_vectors import two_sides

from rarelex.core import RarelexError
from rarelex.core.messages import watcher
from rarelex.engine import Similarity, running_on
from rarelex.engine import cluster as backend
from rarelex.retrieval import fit_penalty


def test_each_block_is_sent_once_for_all_the_steps(cluster, monkeypatch):
    source, target = two_sides(500, 600)
    sent, send = [], backend.Cluster._send
    monkeypatch.setattr(backend, "BLOCK", 9000)
    monkeypatch.setattr(backend.Cluster, "_send", lambda self, block: sent.append(block) or send(self, block))
    with running_on(scheduler=cluster.scheduler_address):
        penalty = fit_penalty("hnn", source, target)
    assert [len(block) for block in sent if block.ndim == 2] == [300, 200, 300, 300]
    np.testing.assert_allclose(penalty.values, fit_penalty("hnn", source, target).values, atol=1e-5)


def test_a_worker_killed_in_mid_run_changes_nothing(cluster, monkeypatch):
    source, target = two_sides(12_000, 12_000)
    monkeypatch.setattr(backend, "BLOCK", 30 * 500)
    monkeypatch.setattr("rarelex.engine.similarity._LONG", 1000)
    with Client(cluster, set_as_default=False) as client:
        client.wait_for_workers(2)
        victims = [psutil.Process(min(client.run(os.getpid).values()))]

    @contextmanager
    def kill_after_the_first_block(label, total):
        yield lambda amount: victims and victims.pop().kill()

    token = watcher.set(kill_after_the_first_block)
    with running_on(scheduler=cluster.scheduler_address):
        similarity = Similarity(source, target)
        there = similarity.logsumexp(0.05), similarity.T.top_k(2)[1]
    watcher.reset(token)
    assert not victims
    local = Similarity(source, target)
    np.testing.assert_allclose(there[0], local.logsumexp(0.05), atol=1e-6)
    np.testing.assert_allclose(there[1], local.T.top_k(2)[1], atol=1e-6)


def test_a_scheduler_that_does_not_answer(monkeypatch):
    monkeypatch.setattr(backend, "PATIENCE", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(RarelexError, match="No Dask scheduler answers"), running_on(scheduler=address):
            pass


def test_a_scheduler_without_workers(monkeypatch):
    monkeypatch.setattr(backend, "PATIENCE", 1)
    with (
        LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as empty,
        pytest.raises(RarelexError, match="has no workers"),
        running_on(scheduler=empty.scheduler_address),
    ):
        pass


@pytest.mark.parametrize(("lost", "message"), [("worker", "lost its last worker"), ("scheduler", "gave up")])
def test_a_job_whose_cluster_dies_ends(monkeypatch, lost, message):
    loopback = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0"}
    monkeypatch.setattr(backend, "PATIENCE", 0.5)
    with (
        dask.config.set({"distributed.comm.timeouts.connect": "0.5s"}),
        LocalCluster(n_workers=1, processes=False, **loopback) as lone,
        pytest.raises(RarelexError, match=message),
        running_on(scheduler=lone.scheduler_address),
    ):
        similarity = Similarity(*two_sides(50, 60))
        similarity.top_k(1)
        lone.sync((lone.workers[0] if lost == "worker" else lone.scheduler).close)
        similarity.top_k(1)


def test_a_worker_without_rarelex_is_named(cluster):
    with Client(cluster, set_as_default=False) as client:
        client.wait_for_workers(2)
        address = min(client.nthreads())
        hide = "import sys; sys.modules['rarelex.engine.tiles'] = None"
        client.run(exec, hide, workers=[address])
        try:
            with (
                pytest.raises(RarelexError, match=f"not installed on {address}\\. "),
                running_on(scheduler=cluster.scheduler_address),
            ):
                pass
        finally:
            client.run(exec, "import sys; del sys.modules['rarelex.engine.tiles']", workers=[address])
