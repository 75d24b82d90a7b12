"""How the library speaks to its caller: errors, warnings and progress. It never prints."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

Advance = Callable[[float], None]
Watcher = Callable[[str, float | None], AbstractContextManager[Advance]]

watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


class RarelexError(ValueError):
    """A mistake that the user can mend. The message says where, what was found and what to do."""


class RarelexWarning(UserWarning):
    """The job went on, but the user should know this."""


def warn(message: str) -> None:
    warnings.warn(message, RarelexWarning, stacklevel=2)


@contextmanager
def progress(label: str, total: float | None = None) -> Iterator[Advance]:
    """A step of a long job. Call what it yields with each amount of `total` that gets done."""
    watch = watcher.get()
    if watch is None:
        yield lambda amount: None
    else:
        with watch(label, total) as advance:
            yield advance
