"""The learned ranker."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from rarelex.core import Candidates, Columns, Floats, progress
from rarelex.core.supervision import FEWEST_HELD_OUT
from rarelex.engine.threads import in_parallel
from rarelex.ranking.calibration import Calibration
from rarelex.ranking.features import Features, traits
from rarelex.ranking.network import Network, train
from rarelex.ranking.ranker import Examples, Ranker

FOLDS = 4


@dataclass(frozen=True, eq=False)
class Learned(Ranker):
    """The mean of networks that each leave out a fold of the queries. Every query must have a candidate."""

    key: ClassVar[str] = "learned"
    features: Features
    networks: tuple[Network, ...]
    calibration: Calibration
    basis: dict[str, Any] | None = None

    @classmethod
    def fit(cls, examples: Examples, seed: int) -> "Learned":
        """Confidence is calibrated on the left-out scores: of the typical queries, if there are enough."""
        table, right, typical = examples
        on_dev = typical.sum() >= FEWEST_HELD_OUT
        chosen = typical | ~on_dev
        features = Features.fit(table)
        dense, sparse = np.ascontiguousarray(features(table)), traits(table)
        groups = np.split(np.arange(len(table)), table.bounds[1:-1])
        shuffled = np.random.default_rng(seed).permutation(len(groups))
        folds = [slice(start, None, FOLDS) for start in range(FOLDS)]

        def without(fold: slice) -> Network:
            return train(
                dense, sparse, right, [groups[q] for q in np.delete(shuffled, fold)], seed + fold.start
            )

        with progress("Training the ranker"):
            networks = tuple(in_parallel(without, folds))
        fold_of_row = (np.argsort(shuffled) % FOLDS)[table.owner]
        scores = np.choose(fold_of_row, [network(dense, sparse) for network in networks])
        hits = right[table.ordered(scores)[table.bounds[:-1]]][chosen]
        on = "dev pairs" if on_dev else "held-out seeds"
        basis = {"on": on, "words": len(hits), "p_at_1": round(float(hits.mean()), 4)}
        return cls(features, networks, Calibration.fit(table, scores, right, chosen), basis)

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
