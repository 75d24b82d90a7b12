"""One round of learning, in a process of its own, since a thread would hold up the page.

`multiprocessing` would run the caller's script again in the new process, so this module is run instead.
"""

import json
import os
import signal
import sys
import warnings
from collections.abc import Sequence
from dataclasses import astuple
from pathlib import Path
from subprocess import PIPE, Popen
from threading import Thread
from typing import Any

import psutil

from rarelex.core import Entry, RarelexError, RarelexWarning
from rarelex.jobs.learn import relearn
from rarelex.jobs.mining.rows import entries
from rarelex.jobs.reviewing.evidence import unreviewed


def learn_apart(folder: Path, terms: Sequence[str]) -> list[Entry]:
    """The model learns and is saved. Returns its new rows for the terms."""
    command = [sys.executable, "-P", "-m", __name__, str(folder)]
    with Popen(command, stdin=PIPE, stdout=PIPE, text=True, start_new_session=True) as process:
        assert process.stdin and process.stdout
        print(json.dumps(terms), file=process.stdin, flush=True)
        line = process.stdout.readline()
    answer = json.loads(line) if line.endswith("\n") else "Its process ended, perhaps for lack of memory."
    if isinstance(answer, str):
        raise RarelexError(answer)
    rows: list[list[Any]] = [[tuple(c) if isinstance(c, list) else c for c in row] for row in answer]
    return [Entry(*row) for row in rows]


def _learn(folder: str) -> None:
    """Gives way to the page, leaves Ctrl-C to the server, and does not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    warnings.simplefilter("ignore", RarelexWarning)  # `fit` gave them already.
    psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", max(psutil.Process().nice(), 10)))
    terms = json.loads(input())
    Thread(target=_end_with_parent, daemon=True).start()
    try:
        answer: object = [astuple(entry) for entry in entries(unreviewed(relearn(folder)), terms)]
    except (RarelexError, OSError) as error:
        answer = str(error)
    print(json.dumps(answer), flush=True)


def _end_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)  # Returns when the pipe is closed, however the parent ended.
    os._exit(0)


if __name__ == "__main__":
    _learn(sys.argv[1])
