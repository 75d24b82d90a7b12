"""Ways to turn what a proposer knows of each query into a column over all candidates."""

from collections.abc import Callable, Mapping, Sequence
from itertools import chain, islice, pairwise, repeat

import numpy as np
from rapidfuzz.distance import Indel
from rapidfuzz.process import cdist

from rarelex.core import Candidates, Floats, Ints, unit
from rarelex.mapping.space import Space


def looked_up(table: Candidates, values: Sequence[Mapping[str, float]]) -> Floats:
    """Each candidate's value in its query's mapping, or 0."""
    spans = zip(values, pairwise(table.bounds.tolist()), strict=True)
    found = (map(known.get, table.targets[start:stop], repeat(0)) for known, (start, stop) in spans)
    return np.fromiter(chain.from_iterable(found), np.float32, len(table))


def cosines(table: Candidates, space: Space, *vectors: Floats) -> Floats:
    """(len(vectors), rows): each candidate's cosine with its query's row in each of `vectors`.

    It is NaN where either has no vector.
    """
    queries, targets = unit(np.stack(vectors, axis=1)), space.target.vectors
    rows = table.rows_in(space.target.vocabulary)
    values = np.empty((len(table), len(vectors)), np.float32)
    for query, (start, stop) in zip(queries, pairwise(table.bounds.tolist()), strict=True):
        values[start:stop] = targets[rows[start:stop]] @ query.T
    new = np.flatnonzero(rows < 0)
    values[new] = np.nan
    if space.target.subwords is not None:
        guessed = space.target_vectors([table.targets[row] for row in new.tolist()])
        values[new] = np.einsum("rd,rvd->rv", guessed, queries[table.owner[new]])
    values[np.vecdot(queries, queries)[table.owner] == 0] = np.nan
    return values.T


def log_ranks(rows: Ints) -> Floats:
    """By Zipf's law, minus the log-frequency of the words in these rows; NaN for an absent word."""
    return np.where(rows < 0, np.nan, np.log(rows + 101, dtype=np.float32))


def likeness(
    table: Candidates,
    words: Sequence[Mapping[str, float]],
    count: int,
    scorer: Callable[..., float] = Indel.normalized_similarity,
) -> Floats:
    """How much each candidate looks like the first `count` of its query's weighted words."""
    values = np.full(len(table), np.nan, np.float32)
    for weighted, (start, stop) in zip(words, pairwise(table.bounds.tolist()), strict=True):
        if weighted and stop > start:
            alike = cdist(list(islice(weighted, count)), table.targets[start:stop], scorer=scorer)
            values[start:stop] = np.fromiter(islice(weighted.values(), count), np.float32) @ alike**3
    return np.cbrt(values)
