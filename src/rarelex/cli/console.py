"""Results go to standard output; progress, notes and warnings to standard error."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from functools import cache
from typing import TYPE_CHECKING

from rarelex.core.messages import Advance

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress

_WORTH_LOGGING = 2.0
_is_substep = ContextVar("is_substep", default=False)


@cache
def output() -> "Console":
    """Markup and emoji codes are off, since users' words pass through it."""
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False)


def note(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


@cache
def _bars() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    label = TextColumn("{task.description}", markup=False)
    columns = label, BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    return Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)


@contextmanager
def show_progress(label: str, total: float | None) -> Iterator[Advance]:
    """A bar on a terminal; in a log, a line for each main step that took a while."""
    if not sys.stderr.isatty():
        started, was_substep = time.monotonic(), _is_substep.get()
        _is_substep.set(True)
        try:
            yield lambda amount: None
        finally:
            _is_substep.set(was_substep)
        if not was_substep and (seconds := time.monotonic() - started) >= _WORTH_LOGGING:
            note(f"{label}: {seconds:.0f} s")
        return
    bars = _bars()
    with ExitStack() as stack:
        if not bars.tasks:
            stack.enter_context(bars)
        task = bars.add_task(label, total=total)
        stack.callback(bars.remove_task, task)
        yield lambda amount: bars.advance(task, amount)
