"""The papers' presets: n-best lists and edit similarity, in a weighted sum."""

from collections.abc import Sequence

import numpy as np

from rarelex.core import Dictionary, Proposer, progress
from rarelex.proposers import Lookalikes, Neighbours, Space, column_prefixes, pool
from rarelex.ranking import WeightedSum, right_rows


def fit_ensemble(
    spaces: Sequence[Space], dev: Dictionary, edit: str
) -> tuple[tuple[Proposer, ...], WeightedSum]:
    """`edit` is "with", "without" or "only". The weights are tuned on `dev`, and equal if it is empty."""
    proposers: list[Proposer] = [] if edit == "only" else [Neighbours(space) for space in spaces]
    columns = [f"{label}.offer" for label in column_prefixes(proposers)]
    if edit != "without":
        proposers.append(Lookalikes(spaces[0].target.vocabulary))
        columns.append("lookalikes.similarity")
    if len(columns) == 1 or not dev:
        return tuple(proposers), WeightedSum(columns, np.ones(len(columns), np.float32))
    with progress("Tuning the ensemble"):
        table = pool(proposers, list(dev.answers))
        return tuple(proposers), WeightedSum.fit(table, right_rows(table, dev), columns)
