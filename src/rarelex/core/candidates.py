"""The table that proposers fill and rankers order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from rarelex.core.arrays import Floats, Ints
from rarelex.core.vocabulary import Vocabulary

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

    @classmethod
    def stacked(cls, tables: Sequence["Candidates"]) -> "Candidates":
        """One below the other."""
        offsets = np.cumsum([0, *(len(table.queries) for table in tables)])
        names = dict.fromkeys(name for table in tables for name in table.columns)
        return cls(
            [query for table in tables for query in table.queries],
            np.concatenate([table.owner + offset for table, offset in zip(tables, offsets, strict=False)]),
            [target for table in tables for target in table.targets],
            {name: np.concatenate([table.column(name) for table in tables]) for name in names},
        )

    @cached_property
    def sources(self) -> list[str]:
        """Each row's query."""
        return [self.queries[query] for query in self.owner.tolist()]

    @cached_property
    def bounds(self) -> Ints:
        """Query q has the rows from `bounds[q]` up to `bounds[q + 1]`."""
        return np.searchsorted(self.owner, np.arange(len(self.queries) + 1))

    def column(self, name: str) -> Floats:
        """All NaN if no proposer gave it."""
        return self.columns[name] if name in self.columns else np.full(len(self), np.nan, np.float32)

    def ordered(self, scores: Floats) -> Ints:
        """The rows query by query, and within each by falling score."""
        return np.lexsort((-scores, self.owner))

    def rows_in(self, vocabulary: Vocabulary) -> Ints:
        """Each candidate's row in a vocabulary, or -1. Many proposers ask, so it is looked up once."""
        if vocabulary not in self._rows:
            self._rows[vocabulary] = vocabulary.find(self.targets)
        return self._rows[vocabulary]

    @cached_property
    def _rows(self) -> dict[Vocabulary, Ints]:
        return {}

    def __len__(self) -> int:
        return len(self.targets)
