"""Work on slices of rows, on all cores."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, nullcontext
from contextvars import copy_context
from typing import TypeVar

from rarelex.core import progress
from rarelex.engine.blas import limit_accelerate, one_blas_thread

Result = TypeVar("Result")
Stream = Generator[Result, None, None]


def cores() -> int:
    """The cores that this process may use, or fewer if OMP_NUM_THREADS says so."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    asked = os.environ.get("OMP_NUM_THREADS", "")
    return max(1, min(allowed, int(asked))) if asked.isdecimal() else allowed


def slices(size: int, step: int) -> list[slice]:
    return [slice(start, min(start + step, size)) for start in range(0, size, step)]


def shared_out(size: int, most: int, least: int = 64) -> list[slice]:
    """Equal slices of at most `most` rows, as many for each core, unless that leaves under `least` rows."""
    count = -(-max(size, 1) // (most * cores())) * cores()
    return slices(size, max(-(-size // count), min(least, most)))


def in_parallel(work: Callable[[slice], Result], parts: list[slice]) -> Stream[Result]:
    """Each part's result, in order. Few parts are started ahead, so memory stays low and Ctrl-C is prompt."""
    if len(parts) <= 1:
        yield from map(work, parts)
        return
    with one_blas_thread(), ThreadPoolExecutor(cores(), initializer=limit_accelerate) as pool:
        started: deque[Future[Result]] = deque()
        try:
            for part in parts:
                started.append(pool.submit(copy_context().run, work, part))
                if len(started) > 2 * cores():
                    yield started.popleft().result()
            while started:
                yield started.popleft().result()
        finally:
            pool.shutdown(cancel_futures=True)


def reported(parts: Stream[tuple[int, Result]], rows: int, is_long: bool) -> Iterator[Result]:
    """The results of parts that come with their number of rows. A long pass shows its progress."""
    shown = progress("Comparing words", rows) if is_long else nullcontext(lambda amount: None)
    # Closed here, since a traceback that is kept would keep the threads and their limit on BLAS.
    with closing(parts), shown as advance:
        for size, result in parts:
            advance(size)
            yield result
