"""Results go to standard output; progress, notes and warnings to standard error."""

import re
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from functools import cache
from typing import TYPE_CHECKING, Any

from rarelex.core.messages import Advance

if TYPE_CHECKING:
    from rich.console import Console
    from rich.progress import Progress
    from rich.text import Text

# Control characters but for the tab and the line feed, and the marks that reverse the order of text.
_STEERING = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202d\u202e]")
_WORTH_LOGGING = 2.0
_is_substep = ContextVar("is_substep", default=False)


def harmless(text: str) -> str:
    """With the characters that would steer a terminal spelt out, as \\u001b. JSON stays JSON."""
    return _STEERING.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


@cache
def output() -> "Console":
    """For tables. Users' words pass through it, so a string's markup, emoji and escape codes do nothing."""
    from rich.console import Console

    class LiteralConsole(Console):
        def render_str(self, text: str, **options: Any) -> "Text":
            return super().render_str(harmless(text), **options)

    return LiteralConsole(markup=False, emoji=False, highlight=False)


def show(text: str) -> None:
    """A result in TSV, JSON or plain text: exact in a pipe or a file, and harmless on a terminal."""
    print(harmless(text) if sys.stdout.isatty() else text)


def note(message: str) -> None:
    print(harmless(message), file=sys.stderr, flush=True)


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
        task = bars.add_task(harmless(label), total=total)
        stack.callback(bars.remove_task, task)
        yield lambda amount: bars.advance(task, amount)
