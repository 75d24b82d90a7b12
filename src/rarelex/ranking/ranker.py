"""What every ranker offers, and what it learns from."""

from typing import Any, NamedTuple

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


class Ranker(Part):
    # What the confidence was calibrated on; None where there is no confidence.
    basis: dict[str, Any] | None = None

    def judge(self, table: Candidates) -> tuple[Floats, Floats | None]:
        """Each row's score, and the probability that it is right if the ranker is calibrated."""
        raise NotImplementedError

    def reasons(self, table: Candidates) -> Columns:
        """What each proposer's evidence adds to each row's score."""
        raise NotImplementedError


def right_rows(table: Candidates, gold: Dictionary) -> Flags:
    answers = gold.answers
    return np.array([t in answers[s] for s, t in zip(table.sources, table.targets, strict=True)], bool)
