"""What every ranker offers, and what it learns from."""

from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rarelex.core import Candidates, Columns, Dictionary, Floats
from rarelex.core.parts import Part

Flags = NDArray[np.bool_]


class Examples(NamedTuple):
    """`right` marks rows of the table. `typical` marks its queries that are like those that will be asked."""

    table: Candidates
    right: Flags
    typical: Flags

    def basis(self, scores: Floats, queries: Flags, on: str) -> dict[str, Any]:
        """What a calibration on these queries rests on, as `Translator.info` shows it."""
        hits = self.right[self.table.ordered(scores)[self.table.bounds[:-1]]][queries]
        return {"on": on, "words": len(hits), "p_at_1": round(float(hits.mean()), 4)}


class Ranker(Part):
    # What the confidence was calibrated on; None where there is no confidence.
    basis: dict[str, Any] | None = None
    # The rankers of format 1 served every seed as certain, and their models keep their answers.
    doubts_seeds: ClassVar[bool] = False

    def judge(self, table: Candidates) -> tuple[Floats, Floats | None]:
        """Each row's score, and the probability that it is right if the ranker is calibrated."""
        raise NotImplementedError

    def reasons(self, table: Candidates) -> Columns:
        """What each proposer's evidence adds to each row's score."""
        raise NotImplementedError


def right_rows(table: Candidates, gold: Dictionary) -> Flags:
    answers = gold.answers
    return np.array([t in answers[s] for s, t in zip(table.sources, table.targets, strict=True)], bool)
