"""The way back: which source words each target word is nearest to."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from rarelex.data import Candidates, Columns, Dictionary, Floats, Ints, Opinion, progress
from rarelex.engine import Similarity
from rarelex.proposers.evidence import cosines
from rarelex.proposers.lookalikes import similarity
from rarelex.proposers.space import Space

DEPTH = 3
ALIKE = 0.75
MOST_LOOKALIKES = 20_000


@dataclass(frozen=True, eq=False)
class Partners:
    """Evidence only. `rows` and `cosines` are (targets, DEPTH): each target's nearest sources, best first.

    A candidate that has a much closer source than the query probably translates that one.
    """

    origin: ClassVar[str] = "vectors"
    space: Space
    rows: Ints
    cosines: Floats

    @classmethod
    def fit(cls, space: Space) -> "Partners":
        with progress("Searching backwards"):
            rows, scores = Similarity(space.target.vectors, space.source.vectors).top_k(DEPTH, exact=False)
        return cls(space, rows.astype(np.int32), scores)

    def lookalikes(self) -> Dictionary:
        """Neighbours that are also spelt alike: near-certain pairs, which reach deep into the tail."""
        sources, targets = self.space.source.vocabulary.keys, self.space.target.vocabulary.keys
        partners = [sources[row] for row in self.rows[:, 0].tolist()]
        alike = np.flatnonzero(similarity(partners, targets) >= ALIKE)
        best: dict[str, str] = {}
        for row in alike[np.argsort(-self.cosines[alike, 0], kind="stable")].tolist():
            best.setdefault(partners[row], targets[row])
        pairs = [pair for pair in best.items() if pair[0] != pair[1]][:MOST_LOOKALIKES]
        return Dictionary([source for source, _ in pairs], [target for _, target in pairs])

    def consult(self, queries: Sequence[str]) -> Opinion:
        return Opinion([{}] * len(queries), self._score)

    def _score(self, table: Candidates) -> Columns:
        source = self.space.source.vocabulary
        rows = table.rows_in(self.space.target.vocabulary)
        partners, closeness = self.rows[rows], self.cosines[rows]
        is_query = partners == source.find(table.queries)[table.owner, None]
        rival = np.where(is_query, -1, closeness).max(axis=1)
        (own,) = cosines(table, self.space, self.space.source_vectors(table.queries))
        alike = np.array(
            [similarity(table.sources, [source.keys[row] for row in r]) for r in partners.T.tolist()]
        )
        columns = {
            "rival": rival,
            "lead": own - rival,
            "order": is_query @ (1 / np.arange(1, is_query.shape[1] + 1)),
            "first_alike": alike[0],
            "alike": alike.max(axis=0),
        }
        return {name: np.where(rows < 0, np.nan, column) for name, column in columns.items()}
