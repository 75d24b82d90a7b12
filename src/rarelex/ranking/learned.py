"""The learned ranker."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

from rarelex.data import Candidates, Columns, Floats, progress
from rarelex.ranking.calibration import Calibration
from rarelex.ranking.features import Features, traits
from rarelex.ranking.network import Network, train
from rarelex.ranking.ranker import Flags

FOLDS = 4


@dataclass(frozen=True, eq=False)
class Learned:
    """The mean of networks that each leave out a fold of the queries. Every query must have a candidate."""

    features: Features
    networks: tuple[Network, ...]
    calibration: Calibration

    @classmethod
    def fit(cls, table: Candidates, right: Flags, typical: Flags, seed: int) -> tuple["Learned", Flags]:
        """Also gives, for each query, whether the network that left it out put a right row first.

        Confidence is calibrated on the `typical` queries, with those same left-out scores.
        """
        features = Features.fit(table)
        dense, sparse = features(table), traits(table)
        groups = np.split(np.arange(len(table)), table.bounds[1:-1])
        folds = np.random.default_rng(seed).permutation(len(groups)) % FOLDS
        seen = [[groups[query] for query in np.flatnonzero(folds != fold)] for fold in range(FOLDS)]
        # The products are too small to share between cores, so the folds are shared out instead.
        with (
            progress("Training the ranker"),
            threadpool_limits(1),
            ThreadPoolExecutor(os.cpu_count()) as pool,
        ):
            networks = tuple(pool.map(partial(train, dense, sparse, right), seen, range(seed, seed + FOLDS)))
        scores = np.choose(folds[table.owner], [network(dense, sparse) for network in networks])
        first = np.lexsort((-scores, table.owner))[table.bounds[:-1]]
        return cls(features, networks, Calibration.fit(table, scores, right, typical)), right[first]

    def judge(self, table: Candidates) -> tuple[Floats, Floats]:
        scores = self._scores(self.features(table), table)
        return scores, self.calibration(table, scores)

    def reasons(self, table: Candidates) -> Columns:
        """How far a row's score falls when one proposer's evidence is that of the query's average row."""
        dense, sizes = self.features(table), np.diff(table.bounds)
        average = (np.add.reduceat(dense, table.bounds[:-1]) / sizes[:, None].astype(np.float32))[table.owner]
        scores, owners = self._scores(dense, table), np.array([*self.features.proposers, ""])
        reasons = {
            name: scores - self._scores(np.where(owners == name, average, dense), table)
            for name in dict.fromkeys(self.features.proposers)
        }
        affixes = np.mean([network.traits for network in self.networks], axis=0)[traits(table)].sum(axis=1)
        return reasons | {
            "endings": affixes - (np.add.reduceat(affixes, table.bounds[:-1]) / sizes)[table.owner]
        }

    def _scores(self, dense: Floats, table: Candidates) -> Floats:
        sparse = traits(table)
        scores: Floats = np.mean([network(dense, sparse) for network in self.networks], axis=0)
        return scores
