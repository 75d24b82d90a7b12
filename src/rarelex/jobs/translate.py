"""Long lists of words, on all cores. Much of translating is Python, which threads cannot share out."""

import gc
import os
import signal
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from multiprocessing import get_context, parent_process
from pathlib import Path
from typing import Any

from rarelex.core import RarelexError, Translation, progress
from rarelex.engine import running_on
from rarelex.engine.blas import limit_accelerate, one_blas_thread
from rarelex.engine.threads import cores, shared_out
from rarelex.translator import Translator
from rarelex.translator.translator import BATCH

# A process takes about as long to start as to translate this many words.
_WORDS_A_PROCESS = 1000
Results = dict[str, list[Translation]]


def translate(model: Path, words: Sequence[str], device: str, **settings: Any) -> Results:
    """`Translator.translate` with a saved model, whose mapped arrays the processes share."""
    words = list(dict.fromkeys(words))
    processes = min(cores(), len(words) // _WORDS_A_PROCESS)
    if processes < 2 or device != "cpu":
        with running_on(device=device):
            return Translator.load(model).translate(words, **settings)
    results: Results = {}
    batches = [words[part] for part in shared_out(len(words), BATCH)]
    pool = ProcessPoolExecutor(processes, get_context("spawn"), _serve, gc.get_threshold())
    try:
        with _inherited_calm():
            futures = [pool.submit(_batch, model, batch, settings) for batch in batches]
        Translator.load(model).verify()
        with progress("Translating", len(words)) as advance:
            for batch, future in zip(batches, futures, strict=True):
                results |= future.result()
                advance(len(batch))
    except BrokenProcessPool as error:
        raise RarelexError(
            "A translating process was killed, perhaps for lack of memory. OMP_NUM_THREADS=1 starts none."
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)
    return results


@contextmanager
def _inherited_calm() -> Iterator[None]:
    """Processes that start in here ignore Ctrl-C from their first moment, and leave it to this one."""
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def _serve(*thresholds: int) -> None:
    """Keep to one core, and do not outlive a parent that is killed."""

    def follow_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    os.environ["OMP_NUM_THREADS"] = "1"
    limit_accelerate()
    gc.set_threshold(*thresholds)
    threading.Thread(target=follow_parent, daemon=True).start()


@cache
def _opened(model: Path) -> Translator:
    """Cut off from its folder, which the parent verifies meanwhile, once for all."""
    return replace(Translator.load(model), opened=None)


def _batch(model: Path, words: Sequence[str], settings: dict[str, Any]) -> Results:
    with one_blas_thread():
        return _opened(model).translate(words, **settings)
