"""The four rules."""

from dataclasses import dataclass

import numpy as np

from rarelex.data import Floats
from rarelex.engine import Similarity

RULES = ("nn", "csls", "isf", "hnn")


@dataclass(frozen=True, eq=False)
class Penalty:
    values: Floats
    converged: bool = True


def fit_penalty(rule: str, source: Floats, target: Floats, *, solver: str = "auto", seed: int = 0) -> Penalty:
    similarity = Similarity(source, target)
    values: Floats = np.zeros(len(target), np.float32)
    if rule == "csls":
        values = similarity.T.top_k(10)[1].mean(axis=1) / 2
    if rule == "isf":
        values = similarity.T.logsumexp(1 / 30)
    if rule == "hnn":
        for _ in range(2):
            values = similarity.T.logsumexp(1 / 30, similarity.logsumexp(1 / 30, values))
    return Penalty(values, rule != "hnn")
