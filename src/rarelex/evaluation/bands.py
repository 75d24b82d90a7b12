"""Frequency bands: named ranges of a vocabulary's rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from rarelex.core import Ints

NO_VECTOR = "no vector"

_RANK_EDGES = (5_000, 20_000, 50_000, 100_000)
_FULL_SIZE = 200_000
_RARE, _COMMON = 20, 100


@dataclass(frozen=True)
class Bands:
    """`names` go from frequent to rare, and `edges` are the rows at which all but the first begin."""

    names: Sequence[str]
    edges: Sequence[int]

    @classmethod
    def by_rank(cls, size: int) -> "Bands":
        """The usual bands, scaled down by a round factor for a vocabulary of under 200,000 words."""
        scale = float(f"{min(size / _FULL_SIZE, 1):.0e}")
        edges = sorted({max(round(edge * scale), 1) for edge in _RANK_EDGES})
        names = [f"{_short(start)}–{_short(end)}" for start, end in pairwise(edges)]
        return cls([f"top {_short(edges[0])}", *names, f"over {_short(edges[-1])}"], edges)

    @classmethod
    def of(cls, size: int, counts: Ints | None) -> "Bands":
        """By count where the vectors come from a text with words that were seen only a few times."""
        if counts is None or counts.min() > _RARE or (counts[1:] > counts[:-1]).any():
            return cls.by_rank(size)
        names = [f"over {_COMMON} times", f"{_RARE + 1}–{_COMMON} times", f"{counts.min()}–{_RARE} times"]
        return cls(names, [int((counts > count).sum()) for count in (_COMMON, _RARE)])

    @classmethod
    def even(cls, rows: Ints, bins: int) -> "Bands":
        """Bins that hold equal numbers of the ascending `rows`, named by the ranks that they span."""
        parts = np.array_split(rows, bins)
        return cls(
            [f"{part[0] + 1:,}–{part[-1] + 1:,}" for part in parts], [int(part[0]) for part in parts[1:]]
        )

    def name(self, rows: Ints) -> list[str]:
        """Each row's band. Row -1 is a word that the vocabulary lacks."""
        places = np.where(rows < 0, len(self.names), np.searchsorted(self.edges, rows, side="right"))
        names = [*self.names, NO_VECTOR]
        return [names[place] for place in places.tolist()]


def _short(rank: int) -> str:
    return f"{rank / 1000:g}K" if rank >= 1000 else str(rank)
