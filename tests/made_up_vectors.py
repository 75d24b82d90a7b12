"""Unit vectors with the two traits of real ones that matter to search: topics, and hubs."""

import numpy as np

from rarelex.core import unit


def two_sides(sources, targets, dimension=30, seed=0):
    """Row r of one side translates row r of the other."""
    random = np.random.default_rng(seed)
    size = max(sources, targets)
    topics = random.standard_normal((1 + size // 60, dimension)) + 0.4
    meanings = topics[random.integers(len(topics), size=size)] + 0.7 * random.standard_normal(
        (size, dimension)
    )
    noise = random.uniform(0.3, 1.1, (2, size, 1)) * random.standard_normal((2, size, dimension))
    source, target = unit(meanings + noise).astype(np.float32)
    return source[:sources], target[:targets]
