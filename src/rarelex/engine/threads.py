"""Work on slices of rows, on all cores."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from typing import Any, TypeVar

from rarelex.core import progress

Result = TypeVar("Result")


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


def in_parallel(work: Callable[[slice], Result], parts: list[slice]) -> Iterator[Result]:
    """Each part's result, in order. Few parts are started ahead, so memory stays low and Ctrl-C is prompt."""
    if len(parts) <= 1:
        yield from map(work, parts)
        return
    with one_blas_thread(), ThreadPoolExecutor(cores()) as pool:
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


def reported(parts: Iterator[tuple[int, Result]], rows: int, is_long: bool) -> Iterator[Result]:
    """The results of parts that come with their number of rows. A long pass shows its progress."""
    if not is_long:
        yield from (result for _, result in parts)
        return
    with progress("Comparing words", rows) as advance:
        for size, result in parts:
            advance(size)
            yield result


def one_blas_thread() -> Any:
    """A context. BLAS's own threads would idle during each reduction, and ours keep the cores busy."""
    from threadpoolctl import threadpool_limits

    return threadpool_limits(1, user_api="blas")
