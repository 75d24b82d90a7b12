"""Spherical k-means, for the lists of an index."""

import numpy as np

from rarelex.core import Floats, Ints, unit
from rarelex.engine import keys
from rarelex.engine.codes import Codes
from rarelex.engine.lists import Lists, by_parts, read_only

# Each round draws a fresh sample, of this many vectors a cluster.
_ROUNDS = (8, 8, 16, 16, 32, 48)


def cluster(vectors: Floats, codes: Codes, count: int, random: np.random.Generator) -> tuple[Ints, Floats]:
    """Each vector's cluster, and the clusters' means. There are at most `count`, and none is empty."""
    centres = vectors[random.choice(len(vectors), count, replace=False)]
    for members in _ROUNDS:
        sample = np.sort(random.choice(len(vectors), min(members * count, len(vectors)), replace=False))
        labels = _nearest(codes.take(sample), centres)
        centres = _sums(vectors, sample, labels, count)
        # A centre that few chose is wasted, so it moves into a crowded cluster, which then splits.
        sizes = np.bincount(labels, minlength=count)
        idle, crowding = np.flatnonzero(sizes <= len(sample) / count / 5), sizes[labels] ** 2
        chosen = random.choice(len(sample), len(idle), p=crowding / crowding.sum())
        centres[idle] = unit(centres[labels[chosen]]) + vectors[sample[chosen]] / 10
        centres = unit(centres)
    _, labels, sizes = np.unique(_nearest(codes, centres), return_inverse=True, return_counts=True)
    sums = _sums(vectors, np.arange(len(vectors)), labels, len(sizes))
    return labels, (sums / sizes[:, None]).astype(np.float32)


def _sums(vectors: Floats, rows: Ints, labels: Ints, count: int) -> Floats:
    from rarelex.engine.scan import add_rows

    sums = np.zeros((count, vectors.shape[1]), np.float32)
    add_rows(read_only(vectors), rows, labels, sums)
    return sums


def _nearest(codes: Codes, centres: Floats) -> Ints:
    lists = Lists.whole(Codes.of(centres), np.zeros(len(centres), np.float32))
    return keys.unpack(by_parts(len(codes.scales), lambda part: lists.top_k(codes.take(part), 1))[:, 0])[0]
