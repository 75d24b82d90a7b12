"""Whether an alignment worked, with no dictionary to test it on."""

import numpy as np

from rarelex.core import Embeddings, Floats, Ints, unit
from rarelex.engine import Similarity
from rarelex.engine.blas import one_blas_thread
from rarelex.mapping.alignment import Alignment
from rarelex.mapping.normalised import Maps, Normalised

WORKING_AGREEMENT = 0.1

_WORDS = 3_000
_DIMENSION = 100
# With fewer, a rotation can make any pairing of the words look right.
_WORDS_A_DIMENSION = 8
_CHANCE_ROUNDS = 12


def agreement(source: Embeddings, target: Embeddings, alignment: Alignment) -> float:
    """0 if the frequent words fit together no better than by chance, and 1 if they fit exactly.

    The fit is their mean cosine with their nearest neighbours, under the rotation that the alignment's
    matches give. Chance is what self-learning reaches on the same words from random matches, so that the
    scale depends little on the method, the dimension or the number of words.
    """
    with one_blas_thread():
        return agreement_of(
            Normalised(source.vectors), Normalised(target.vectors), (alignment.source, alignment.target)
        )


def agreement_of(source: Normalised, target: Normalised, maps: Maps) -> float:
    left, right = source.vectors[:_WORDS], target.vectors[:_WORDS]
    dimension = min(_DIMENSION, 1 + min(len(left), len(right)) // _WORDS_A_DIMENSION)
    x, y = (unit(side.principal(_WORDS, dimension)) for side in (source, target))
    fit = _fit(x, y, Similarity(maps[0](left), maps[1](right)).top_k(1)[0][:, 0], 2)
    chance = _fit(x, y, np.random.default_rng(0).integers(len(y), size=len(x)), _CHANCE_ROUNDS)
    return float(np.clip((fit - chance) / max(1 - chance, 1e-3), 0, 1))


def _fit(x: Floats, y: Floats, matches: Ints, rounds: int) -> float:
    for _ in range(rounds):
        left, _, right = np.linalg.svd(x.T @ y[matches], full_matrices=False)
        nearest, cosines = Similarity(x @ left @ right, y).top_k(1)
        matches = nearest[:, 0]
    return float(cosines.mean())
