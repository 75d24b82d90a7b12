"""A ranker that was trained on pairs."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from rarelex.core import Candidates, Columns, Floats, Ints, progress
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
    def fit(cls, examples: Examples, seed: int, *, endings: bool = True) -> tuple["Learned", Floats]:
        """Also gives each row's score from the network that left it out.

        Confidence is calibrated on those scores: of the typical queries, if there are enough. Which `endings`
        go together holds only for the languages of the examples.
        """
        table, right, typical = examples
        features = Features.fit(table)
        dense, sparse = np.ascontiguousarray(features(table)), _traits(table, endings)
        groups = np.split(np.arange(len(table)), table.bounds[1:-1])
        shuffled = np.random.default_rng(seed).permutation(len(groups))
        folds = [slice(start, None, FOLDS) for start in range(FOLDS)]

        def without(fold: slice) -> Network:
            kept = [groups[query] for query in np.delete(shuffled, fold)]
            return train(dense, sparse, right, kept, seed + fold.start)

        with progress("Training the ranker"):
            networks = tuple(in_parallel(without, folds))
        fold_of_row = (np.argsort(shuffled) % FOLDS)[table.owner]
        scores = np.choose(fold_of_row, [network(dense, sparse) for network in networks])
        on_dev = typical.sum() >= FEWEST_HELD_OUT
        chosen = typical | ~on_dev
        basis = examples.basis(scores, chosen, "dev pairs" if on_dev else "held-out seeds")
        return cls(features, networks, Calibration.fit(table, scores, right, chosen), basis), scores

    def scores(self, table: Candidates) -> Floats:
        return self._scores(self.features(table), self._traits(table))

    def judge(self, table: Candidates) -> tuple[Floats, Floats]:
        scores = self.scores(table)
        return scores, self.calibration(table, scores)

    def reasons(self, table: Candidates) -> Columns:
        """How far a row's score falls when one proposer's evidence is that of the query's average row."""
        dense, sparse, sizes = self.features(table), self._traits(table), np.diff(table.bounds)
        average = (np.add.reduceat(dense, table.bounds[:-1]) / sizes[:, None].astype(np.float32))[table.owner]
        scores, owners = self._scores(dense, sparse), np.array([*self.features.proposers, ""])
        present = {name.partition(".")[0] for name in table.columns}
        reasons: Columns = {
            name: scores - self._scores(np.where(owners == name, average, dense), sparse)
            for name in dict.fromkeys(self.features.proposers)
            if name in present
        }
        if sparse.size:
            affixes = np.mean([network.traits for network in self.networks], axis=0)[sparse].sum(axis=1)
            reasons["endings"] = affixes - (np.add.reduceat(affixes, table.bounds[:-1]) / sizes)[table.owner]
        return reasons

    def _traits(self, table: Candidates) -> Ints:
        return _traits(table, len(self.networks[0].traits) > 0)

    def _scores(self, dense: Floats, sparse: Ints) -> Floats:
        scores: Floats = np.mean([network(dense, sparse) for network in self.networks], axis=0)
        return scores


def _traits(table: Candidates, wanted: bool) -> Ints:
    return traits(table) if wanted else np.zeros((len(table), 0), np.int32)
