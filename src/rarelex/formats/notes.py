"""One warning for all that a reader or writer skipped or repaired."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from rarelex.core import warn

_SHOWN = 5


class Remark(NamedTuple):
    """`what` happened `times`, first at these `places`."""

    what: str
    times: int
    places: tuple[str, ...] = ()

    def __str__(self) -> str:
        more = ", ..." if self.times > len(self.places) else ""
        return f"{self.times:,} {self.what}" + (f" ({', '.join(self.places)}{more})" if self.places else "")


_listeners: ContextVar[tuple[list[Remark], ...]] = ContextVar("listeners", default=())


class Notes:
    def __init__(self, name: str) -> None:
        self._name = name
        self._counts: Counter[str] = Counter()
        self._places: dict[str, list[str]] = {}
        self._expected: set[str] = set()

    def add(self, what: str, where: str, expected: bool = False) -> None:
        """`what` reads like "skipped as repeated", `where` like "line 12".

        What is `expected` of a sound file, such as a forbidden term, is no cause for a warning.
        """
        self._counts[what] += 1
        if self._counts[what] <= _SHOWN:
            self._places.setdefault(what, []).append(where)
        if expected:
            self._expected.add(what)

    def report(self) -> None:
        for listener in _listeners.get():
            listener += self._remarks()
        if unexpected := [str(remark) for remark in self._remarks() if remark.what not in self._expected]:
            warn(f"{self._name}: {'; '.join(unexpected)}.")

    def _remarks(self) -> list[Remark]:
        return [Remark(what, count, tuple(self._places[what])) for what, count in self._counts.items()]

    def __str__(self) -> str:
        return "; ".join(map(str, self._remarks()))


@contextmanager
def remarks() -> Iterator[list[Remark]]:
    """A list that fills with all that readers report meanwhile."""
    heard: list[Remark] = []
    listening = _listeners.set((*_listeners.get(), heard))
    try:
        yield heard
    finally:
        _listeners.reset(listening)


def quoted(text: str | bytes) -> str:
    """The start of a user's value, safe to show on a terminal."""
    shown = text.decode(errors="replace") if isinstance(text, bytes) else text
    return repr(shown if len(shown) <= 40 else shown[:40] + "...")
