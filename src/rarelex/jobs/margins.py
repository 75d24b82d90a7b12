"""What a shared space alone makes of words whose translations are known."""

from collections.abc import Sequence

import numpy as np

from rarelex.core import Floats, Ints, progress
from rarelex.evaluation import DEPTH
from rarelex.retrieval import Search

_BATCH = 8192


def translations(pairs: Ints) -> dict[int, list[int]]:
    """(pairs, 2) rows as each source row's target rows."""
    grouped: dict[int, list[int]] = {}
    for source, target in pairs.tolist():
        grouped.setdefault(source, []).append(target)
    return grouped


def retrieve(search: Search, queries: Floats, gold: Sequence[list[int]]) -> tuple[Ints, Floats]:
    """Each query's best target rows, (queries, at most DEPTH), and its margin, (queries,).

    `gold[q]` has the target rows, at least one, that translate query q. The margin is the best score among
    them less the best among the rest (Huang et al. 2020, equation 2), a score being cosine - penalty.
    """
    depth = min(DEPTH, len(search.target))
    best = np.empty((len(queries), depth), np.int64)
    scores = np.empty((len(queries), depth), np.float32)
    with progress("Searching", len(queries)) as advance:
        for start in range(0, len(queries), _BATCH):
            batch = slice(start, start + _BATCH)
            best[batch], scores[batch] = search.best(queries[batch], depth)
            advance(len(queries[batch]))
    margins = np.empty(len(queries), np.float32)
    for query, rows in enumerate(gold):
        right = (search.target[rows] @ queries[query] - search.penalty[rows]).max()
        rival = next((place for place, row in enumerate(best[query].tolist()) if row not in rows), -1)
        margins[query] = right - scores[query, rival]
    return best, margins
