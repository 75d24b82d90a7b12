"""BLAS on one thread. Its own threads would idle during each reduction, and ours keep the cores busy."""

import ctypes
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from threadpoolctl import threadpool_limits

_ACCELERATE = "/System/Library/Frameworks/Accelerate.framework/Accelerate"
_SINGLE_THREADED = 1
_limited = threading.Lock()


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """The limit is the whole process's, so only the first caller sets it and takes it back.

    A later one would take the limit for the user's setting, and might be the last to restore it.
    """
    if not _limited.acquire(blocking=False):
        yield
        return
    try:
        with threadpool_limits(1, user_api="blas"):
            yield
    finally:
        _limited.release()


def limit_accelerate() -> None:
    """For threads that we start. threadpoolctl does not reach Apple's BLAS, which has a setting a thread.

    Other systems lack the library, and macOS before 15 lacks the function.
    """
    with suppress(OSError, AttributeError):
        ctypes.CDLL(_ACCELERATE).BLASSetThreading(_SINGLE_THREADED)
