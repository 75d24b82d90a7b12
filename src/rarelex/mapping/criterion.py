"""Whether an alignment worked, with no dictionary to test it on."""

import numpy as np

from rarelex.data import Embeddings, Floats, Ints
from rarelex.engine import Similarity
from rarelex.mapping.alignment import Alignment
from rarelex.mapping.sides import Maps

WORKING_AGREEMENT = 0.05

_WORDS, _ROUNDS = 3_000, 10


def agreement(source: Embeddings, target: Embeddings, alignment: Alignment) -> float:
    return agreement_of(source.vectors, target.vectors, (alignment.source, alignment.target))


def agreement_of(source: Floats, target: Floats, maps: Maps) -> float:
    from rarelex.mapping.sides import Side

    x, y = Side(source[:_WORDS])[:], Side(target[:_WORDS])[:]
    found = Similarity(maps[0](source[:_WORDS]), maps[1](target[:_WORDS])).top_k(1)[0][:, 0]
    chance = _closeness(x, y, np.random.default_rng(0).integers(len(y), size=len(x)))
    return max(0.0, (_closeness(x, y, found) - chance) / max(1 - chance, 1e-3))


def _closeness(x: Floats, y: Floats, matches: Ints) -> float:
    for _ in range(_ROUNDS):
        left, _, right = np.linalg.svd(x.T @ y[matches], full_matrices=False)
        nearest, cosines = Similarity(x @ left @ right, y).top_k(1)
        matches = nearest[:, 0]
    return float(cosines.mean())
