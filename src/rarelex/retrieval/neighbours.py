"""Nearest neighbours for training a mapping, where a few misses do no harm."""

import numpy as np

from rarelex.core import Floats, Ints
from rarelex.engine import Index, Similarity, repays_an_index


def neighbours(rows: Floats, columns: Floats, k: int, *, exact: bool) -> tuple[Ints, Floats]:
    """As `Similarity.top_k` for unit vectors. Unless `exact`, an index finds them where that is faster."""
    if exact or not repays_an_index(rows, columns):
        return Similarity(rows, columns).top_k(k)
    return Index.build(columns).top_k(rows, min(k, len(columns)), np.zeros(len(columns), np.float32))
