"""First pairs, where the user has none or few."""

from collections.abc import Iterator

import numpy as np

from rarelex.core import Embeddings, Ints, progress
from rarelex.engine.blas import one_blas_thread
from rarelex.mapping.closed_forms import canonical
from rarelex.mapping.criterion import WORKING_AGREEMENT, agreement_of
from rarelex.mapping.mining import SIZES, mine, self_learn
from rarelex.mapping.normalised import Normalised
from rarelex.mapping.structure import match_by_structure

_IDENTICAL_AMONG = 30_000
# Whether matching by structure takes off is partly luck, so it has several tries.
_STRUCTURE_AMONG = (2_500, 2_000, 3_000, 4_000)


def start_without_seeds(source: Embeddings, target: Embeddings, seed: int = 0) -> tuple[Ints, str]:
    """Pairs of frequent words, and what they grew from: "identical strings" or "structure".

    The first start that works is taken, or else the best. Its own pairs are not kept as seeds would be,
    because many are false: die, war, gift.
    """
    x, y = Normalised(source.vectors), Normalised(target.vectors)
    tried = []
    with one_blas_thread(), progress("Looking for first pairs"):
        for pairs, how in _starts(x, y, _identical(source, target), np.random.default_rng(seed)):
            tried.append((*_grown(x, y, pairs), how))
            if tried[-1][0] >= WORKING_AGREEMENT:
                break
    return max(tried, key=lambda start: start[0])[1:]


def supplemented(source: Embeddings, target: Embeddings, seeds: Ints) -> Ints:
    """The seeds, and the pairs that grow from them together with the identical strings, if that works.

    Self-learning from a few dozen seeds alone can settle on a poor alignment.
    """
    if not len(identical := _identical(source, target)):
        return seeds
    with one_blas_thread(), progress("Looking for more pairs"):
        agreement, found = _grown(
            Normalised(source.vectors), Normalised(target.vectors), np.concatenate([seeds, identical])
        )
    if agreement < WORKING_AGREEMENT:
        return seeds
    return np.concatenate([seeds, found[~np.isin(found[:, 0], seeds[:, 0])]])


def _grown(x: Normalised, y: Normalised, pairs: Ints) -> tuple[float, Ints]:
    """The agreement that self-learning reaches from these pairs, and what it pairs then."""
    maps = canonical(x, y, np.concatenate([pairs, self_learn(x, y, pairs, canonical, SIZES[:1])]))
    return agreement_of(x, y, maps), mine(x, y, maps, SIZES[0])


def _starts(
    source: Normalised, target: Normalised, identical: Ints, random: np.random.Generator
) -> Iterator[tuple[Ints, str]]:
    if len(identical):
        yield identical, "identical strings"
    for words in _STRUCTURE_AMONG:
        yield match_by_structure(source, target, words, random), "structure"
        if words >= max(len(source), len(target)):
            return


def _identical(source: Embeddings, target: Embeddings) -> Ints:
    rows = target.head(_IDENTICAL_AMONG).vocabulary.find(source.head(_IDENTICAL_AMONG).vocabulary.keys)
    return np.stack([np.flatnonzero(rows >= 0), rows[rows >= 0]], axis=1)
