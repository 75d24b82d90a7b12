"""One warning for all that a reader or writer skipped or repaired."""

from collections import Counter

from rarelex.core import warn

_SHOWN = 5


class Notes:
    def __init__(self, name: str) -> None:
        self._name = name
        self._counts: Counter[str] = Counter()
        self._places: dict[str, list[str]] = {}

    def add(self, what: str, where: str) -> None:
        """`what` reads like "skipped as repeated", `where` like "line 12"."""
        self._counts[what] += 1
        if self._counts[what] <= _SHOWN:
            self._places.setdefault(what, []).append(where)

    def report(self) -> None:
        if self._counts:
            warn(f"{self._name}: {self}.")

    def __str__(self) -> str:
        return "; ".join(
            f"{count:,} {what} ({', '.join(self._places[what])}{', ...' if count > _SHOWN else ''})"
            for what, count in self._counts.items()
        )


def quoted(text: str | bytes) -> str:
    """The start of a user's value, safe to show on a terminal."""
    shown = text.decode(errors="replace") if isinstance(text, bytes) else text
    return repr(shown if len(shown) <= 40 else shown[:40] + "...")
