"""A small neural network that scores a query's candidates, and how it is trained."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rarelex.core import Floats, Ints
from rarelex.engine.adam import Adam
from rarelex.ranking.features import BUCKETS
from rarelex.ranking.ranker import Flags

HIDDEN = 64
EPOCHS = 10
BATCH = 32
RATE = 4e-3
DECAY = 0.1

POINTWISE = 0.3

SPARSE_RATE = 0.035
SPARSE_DAMPING = 1.0


@dataclass(frozen=True, eq=False)
class Network:
    """score = relu(features @ inner) @ outer + the sum of `traits` over the row's hashed traits, if any."""

    inner: Floats
    outer: Floats
    traits: Floats

    def __call__(self, features: Floats, traits: Ints) -> Floats:
        scores: Floats = np.maximum(features @ self.inner, 0) @ self.outer + self.traits[traits].sum(axis=1)
        return scores


def train(features: Floats, traits: Ints, right: Flags, groups: Sequence[Ints], seed: int) -> Network:
    """AdamW on the dense weights and Adagrad on the sparse ones. Each of `groups` is one query's rows."""
    random = np.random.default_rng(seed)
    inner = random.standard_normal((features.shape[1], HIDDEN), np.float32) * 0.5 / features.shape[1] ** 0.5
    outer = random.standard_normal(HIDDEN, np.float32) / HIDDEN**0.5
    network = Network(inner, outer, np.zeros(BUCKETS if traits.size else 0, np.float32))
    optimisers = [Adam(weights, DECAY) for weights in (inner, outer)]
    squares = np.full(len(network.traits), SPARSE_DAMPING, np.float32)
    order = np.concatenate([random.permutation(len(groups)) for _ in range(EPOCHS)])
    batches = np.array_split(order, max(1, len(order) // BATCH))
    for step, batch in enumerate(batches, 1):
        rows = np.concatenate([groups[query] for query in batch])
        sizes = np.array([len(groups[query]) for query in batch])
        *dense, sparse = gradients(network, features[rows], traits[rows], right[rows], sizes)
        rate = RATE * min(step / 20, 1) * (1 - (step - 1) / len(batches))
        for optimiser, gradient in zip(optimisers, dense, strict=True):
            optimiser.step(gradient, rate)
        squares += sparse**2
        network.traits[:] -= SPARSE_RATE * sparse / np.sqrt(squares)
    return network


def gradients(network: Network, features: Floats, traits: Ints, right: Flags, sizes: Ints) -> list[Floats]:
    """Of the sum over queries of -log P(a right row is drawn), plus a share of each row's logistic loss.

    Rows are drawn by a softmax of their scores. The first term orders them, the second fixes their level.
    """
    hidden = np.maximum(features @ network.inner, 0)
    scores = hidden @ network.outer + network.traits[traits].sum(axis=1)
    drawn = softmax(scores, sizes)
    found = np.repeat(np.add.reduceat(drawn * right, np.cumsum(sizes) - sizes), sizes)
    slope = np.where(found > 0, drawn - drawn * right / np.maximum(found, 1e-30), 0)
    slope = (slope + POINTWISE * (sigmoid(scores - 3) - right)).astype(scores.dtype)
    return [
        features.T @ ((hidden > 0) * slope[:, None]) * network.outer,
        slope @ hidden,
        np.bincount(traits.ravel(), np.repeat(slope, traits.shape[1]), len(network.traits)).astype(
            scores.dtype
        ),
    ]


def softmax(scores: Floats, sizes: Ints) -> Floats:
    """Within runs of the given sizes."""
    starts = np.cumsum(sizes) - sizes
    odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes))
    shares: Floats = odds / np.repeat(np.add.reduceat(odds, starts), sizes)
    return shares


def sigmoid(values: Floats) -> Floats:
    chances: Floats = 0.5 + 0.5 * np.tanh(values / 2)
    return chances
