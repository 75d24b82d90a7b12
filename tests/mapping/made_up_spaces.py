"""Made-up spaces whose right answers are known: row i translates row i."""

import numpy as np
from scipy.stats import ortho_group

from rarelex.core import Embeddings, Vocabulary


def embeddings(vectors, prefix):
    return Embeddings(
        Vocabulary([f"{prefix}{row}" for row in range(len(vectors))]), vectors.astype(np.float32)
    )


def clustered(words, dimension, seed):
    """Topics of unequal size and axes of unequal spread, as in real vectors."""
    random = np.random.default_rng(seed)
    topics = random.normal(size=(30, dimension))[random.zipf(1.3, words) % 30]
    return (0.7 * topics + random.normal(size=(words, dimension))) * np.linspace(1.5, 0.7, dimension)


def twins(words=600, dimension=20, noise=0.1, wider=0, stretch=1, seed=0):
    """A space and its noisy copy, stretched along some axes, rotated, and `wider` by so many dimensions."""
    random = np.random.default_rng(seed + 1000)
    vectors = clustered(words, dimension, seed)
    copy = (vectors + noise * random.normal(size=vectors.shape)) * np.geomspace(1, stretch, dimension)
    rotation = ortho_group.rvs(dimension + wider, random_state=random)[:dimension]
    return embeddings(vectors, "s"), embeddings(copy @ rotation, "t")


def diagonal(count):
    return np.stack([np.arange(count)] * 2, axis=1)


def accuracy(alignment, source, target, first=0):
    cosines = alignment.source(source.vectors[first:]) @ alignment.target(target.vectors).T
    return np.mean(cosines.argmax(axis=1) == np.arange(first, len(source)))
