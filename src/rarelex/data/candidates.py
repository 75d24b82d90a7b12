"""The table that proposers fill and rankers order."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np

from rarelex.data.arrays import Floats, Ints

Columns = dict[str, Floats]


@dataclass(frozen=True, eq=False)
class Candidates:
    """Row r proposes `targets[r]` for `queries[owner[r]]`. Words are folded, and `owner` ascends.

    Every column has one value a row. NaN means "no opinion".
    """

    queries: Sequence[str]
    owner: Ints
    targets: Sequence[str]
    columns: Mapping[str, Floats] = field(default_factory=dict)

    @cached_property
    def sources(self) -> list[str]:
        """Each row's query."""
        return [self.queries[query] for query in self.owner.tolist()]

    @cached_property
    def bounds(self) -> Ints:
        """Query q has the rows from `bounds[q]` up to `bounds[q + 1]`."""
        return np.searchsorted(self.owner, np.arange(len(self.queries) + 1))

    def __len__(self) -> int:
        return len(self.targets)


class Opinion(NamedTuple):
    """What a proposer makes of a batch of queries.

    `offers` has, for each query, the proposer's own candidates and their scores, best first. `score` gives
    its columns for the pooled table, which holds the other proposers' candidates too.
    """

    offers: Sequence[Mapping[str, float]]
    score: Callable[[Candidates], Columns]


class Proposer(Protocol):
    """A source of candidates. Its opinion of a query never depends on the rest of the batch."""

    @property
    def origin(self) -> str:
        """What users see as the origin of its candidates."""

    def consult(self, queries: Sequence[str]) -> Opinion: ...
