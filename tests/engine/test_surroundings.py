"""The engine leaves its caller's settings alone, and needs no place to write to."""

import os
import subprocess
import sys
import threading
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from made_up_vectors import two_sides
from threadpoolctl import threadpool_info, threadpool_limits

from rarelex.core.messages import watcher
from rarelex.engine import Similarity
from rarelex.engine.blas import one_blas_thread
from rarelex.engine.threads import in_parallel, slices


def blas_threads():
    return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}


def in_a_thread(work, *arguments):
    thread = threading.Thread(target=work, args=arguments)
    thread.start()
    return thread


@pytest.fixture
def three_blas_threads():
    """Set from a thread that ends, since threadpoolctl lets no other change what a living one has set."""
    before = threadpool_info()
    if not blas_threads():
        pytest.skip("threadpoolctl does not know this BLAS")
    in_a_thread(threadpool_limits, 3, "blas").join()
    yield
    in_a_thread(threadpool_limits, before).join()


def test_calls_that_overlap_leave_blas_as_it_was(three_blas_threads):
    entered, may_leave = threading.Event(), threading.Event()

    def first():
        with one_blas_thread(), one_blas_thread():
            entered.set()
            may_leave.wait()

    thread = in_a_thread(first)
    entered.wait()
    with one_blas_thread():
        inside = blas_threads()
        may_leave.set()
        thread.join()
    assert (inside, blas_threads()) == ({1}, {3})


def test_an_interruption_whose_traceback_is_kept_leaves_blas_as_it_was(three_blas_threads, monkeypatch):
    monkeypatch.setattr("rarelex.engine.similarity._LONG", 100)

    def interrupt(amount):
        raise KeyboardInterrupt

    token = watcher.set(contextmanager(lambda label, total: (yield interrupt)))
    with pytest.raises(KeyboardInterrupt) as kept:
        Similarity(*two_sides(3000, 50)).top_k(1)
    watcher.reset(token)
    assert kept.tb
    assert blas_threads() == {3}


def test_apples_blas_is_limited_in_our_threads_and_not_in_the_callers(monkeypatch):
    limited = {}
    accelerate = SimpleNamespace(BLASSetThreading=lambda mode: limited.update({threading.get_ident(): mode}))
    monkeypatch.setattr("rarelex.engine.blas.ctypes", SimpleNamespace(CDLL=lambda path: accelerate))
    assert set(in_parallel(lambda part: limited.get(threading.get_ident()), slices(8, 1))) == {1}
    assert threading.get_ident() not in limited


def test_a_kernel_runs_where_no_cache_can_be_written(tmp_path):
    """A file stands where each cache folder would be made, which stops even the administrator."""
    (tmp_path / "__pycache__").touch()
    (tmp_path / "kernel.py").write_text(
        "from rarelex.engine.compiling import compiled\n"
        "@compiled()\ndef double(x):\n    return 2 * x\n"
        "print(double(21))\n"
    )
    homes = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(tmp_path / "__pycache__"))
    run = [sys.executable, tmp_path / "kernel.py"]
    assert subprocess.check_output(run, env=os.environ | homes, text=True).strip() == "42"
