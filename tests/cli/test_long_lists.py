"""A long list of words is shared among processes."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
import twins

import rarelex
from rarelex.engine.threads import cores
from rarelex.jobs.translate import translate

pytestmark = pytest.mark.skipif(cores() < 2, reason="needs two cores")


@pytest.fixture(scope="module")
def job(tmp_path_factory):
    folder = tmp_path_factory.mktemp("long")
    stems = [source for source, _ in twins.write(folder)]
    rarelex.fit(
        folder / "source.vec", folder / "target.vec", seeds=folder / "seeds.tsv", out=folder / "model"
    )
    words = [first + second for first in stems for second in stems]
    (folder / "words.txt").write_text("\n".join(words), encoding="utf-8")
    return folder, words


def test_processes_give_the_answers_of_one(job):
    model, words = job[0] / "model", job[1][:2000]
    shared, alone = translate(model, words, "cpu", k=1), rarelex.Translator.load(model).translate(words, 1)
    assert list(shared) == words
    assert [shared[word][0].score for word in words] == pytest.approx(
        [alone[word][0].score for word in words], abs=1e-3
    )


def test_an_error_in_a_process_reaches_the_user(job):
    with pytest.raises(rarelex.RarelexError, match="is not a model"):
        translate(job[0], job[1][:2000], "cpu")


@pytest.mark.parametrize(
    ("stop", "code", "message"),
    [
        (lambda parent, _: os.killpg(parent.pid, signal.SIGINT), 130, "Interrupted."),
        (lambda parent, _: parent.kill(), -signal.SIGKILL, ""),
        (lambda _, worker: worker.kill(), 2, "process was killed"),
    ],
    ids=["Ctrl-C", "parent killed", "worker killed"],
)
def test_no_process_is_left_behind(job, stop, code, message):
    command = [sys.executable, "-m", "rarelex", "translate", "model", "--words", "words.txt"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    parent = psutil.Popen(command, cwd=job[0], start_new_session=True, **pipes)
    deadline = time.monotonic() + 60
    while not (workers := [child for child in parent.children() if child.cpu_times().user > 0.3]):
        assert parent.poll() is None and time.monotonic() < deadline
        time.sleep(0.01)
    stop(parent, workers[0])
    # The workers hold the pipes too, so these close only when all have ended.
    out, err = parent.communicate(timeout=60)
    assert (parent.returncode, out) == (code, "")
    assert message in err
    assert "Traceback" not in err
