"""What every ranker offers, and what it learns from."""

from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from rarelex.core import Candidates, Columns, Dictionary, Floats

Flags = NDArray[np.bool_]


class Ranker(Protocol):
    def judge(self, table: Candidates) -> tuple[Floats, Floats | None]:
        """Each row's score, and the probability that it is right if the ranker is calibrated."""

    def reasons(self, table: Candidates) -> Columns:
        """What each proposer's evidence adds to each row's score."""


def right_rows(table: Candidates, gold: Dictionary) -> Flags:
    answers = gold.answers
    return np.array([t in answers[s] for s, t in zip(table.sources, table.targets, strict=True)], bool)
