"""Two spaces and some pairs in, the way from each into a shared space out."""

from dataclasses import dataclass

import numpy as np

from rarelex.core import Embeddings, Ints, RarelexError, Transform
from rarelex.engine.blas import one_blas_thread
from rarelex.mapping.descent import descend
from rarelex.mapping.methods import BY_NAME
from rarelex.mapping.mining import self_learn
from rarelex.mapping.normalised import Normalised
from rarelex.mapping.tuning import tune

METHODS = tuple(BY_NAME)


@dataclass(frozen=True, eq=False)
class Alignment:
    """`mined` is (pairs, 2): the rows that self-learning paired, surest first. `settings` were tuned."""

    source: Transform
    target: Transform
    mined: Ints
    settings: dict[str, float]


def align(
    source: Embeddings,
    target: Embeddings,
    pairs: Ints,
    method: str,
    *,
    self_learning: bool = False,
    exact: bool = False,
    seed: int = 0,
    start: Alignment | None = None,
) -> Alignment:
    """Learn `method` from `pairs`, which is (n, 2): a source row and the target row of a translation.

    With `exact`, no index stands in for an exact search, however large the vocabularies are.
    `start` is an earlier alignment of these spaces by this method: its mined pairs and settings are reused.
    """
    if method not in BY_NAME:
        raise RarelexError(f"There is no mapping {method!r}. Choose one of {', '.join(METHODS)}.")
    if len(pairs) == 0:
        raise RarelexError("A mapping needs pairs of words that both have a vector, and there is none.")
    recipe, x, y = BY_NAME[method], Normalised(source.vectors), Normalised(target.vectors)
    # BLAS's threads gain little on these small matrices, and crawl on a busy machine. The engine has its own.
    with one_blas_thread():
        if start is not None:
            mined, settings = start.mined[~np.isin(start.mined[:, 0], pairs[:, 0])], start.settings
        else:
            mined = self_learn(x, y, pairs, recipe.solve, exact=exact) if self_learning else pairs[:0]
            settings = tune(x, y, pairs, recipe, seed)
        pairs = np.concatenate([pairs, mined])
        maps = recipe.solve(x, y, pairs)
        if recipe.descent is not None:
            maps = descend(x, y, pairs, maps, recipe.descent(**settings), seed, exact=exact)
    return Alignment(*maps, mined, settings)
