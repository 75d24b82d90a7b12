"""How one input was read: what `inspect` shows in full, and `fit` in a line."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from rarelex.formats.notes import Remark

_listener: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)


@dataclass(frozen=True)
class Inspection:
    """`languages` are tags, or "" where unknown. `columns` are a table's headers, each with its use.

    `rows` are the entries, under `heading`: every pair of a dictionary, and the first few of anything else.
    `remarks` say what was left out or repaired, and why.
    """

    name: str
    kind: str
    languages: Sequence[str]
    counts: Mapping[str, int]
    heading: Sequence[str] = ()
    rows: Sequence[Sequence[str]] = field(default=(), repr=False)
    remarks: Sequence[Remark] = ()
    columns: Sequence[tuple[str, str]] = ()

    @property
    def direction(self) -> str:
        return " to ".join(tag or "?" for tag in self.languages) if any(self.languages) else ""

    @property
    def line(self) -> str:
        counts = (
            f"{count:,} {name.removesuffix('s') if count == 1 else name}"
            for name, count in self.counts.items()
        )
        facts = ", ".join(filter(None, (self.kind, self.direction, *counts)))
        remarks = "".join(f"; {remark._replace(places=())}" for remark in self.remarks)
        return f"{self.name}: {facts}{remarks}."

    def to_dict(self, most_rows: int | None = None) -> dict[str, Any]:
        return {
            "path": self.name,
            "kind": self.kind,
            "languages": [tag or None for tag in self.languages],
            "columns": [{"name": name, "use": use} for name, use in self.columns],
            "counts": dict(self.counts),
            "entries": [dict(zip(self.heading, row, strict=True)) for row in self.rows[:most_rows]],
            "left_out": [{"why": why, "count": n, "places": list(places)} for why, n, places in self.remarks],
        }

    def announced(self) -> "Inspection":
        if listen := _listener.get():
            listen(self.line)
        return self


def is_announcing() -> bool:
    return _listener.get() is not None


@contextmanager
def announcing(listen: Callable[[str], None]) -> Iterator[None]:
    """Meanwhile, `listen` gets a line for each input as soon as it has been read."""
    listening = _listener.set(listen)
    try:
        yield
    finally:
        _listener.reset(listening)
