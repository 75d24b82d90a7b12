"""A table of candidates as the network reads it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rarelex.core import Candidates, Floats, Ints
from rarelex.core.letters import affix_codes, mixed

BUCKETS = 1 << 16
_CLIP = 5
_ROUNDING = 1e-4
# Letters of the source's ending and of the target's.
_ENDINGS = ((0, 1), (0, 2), (0, 3), (1, 1), (1, 2), (2, 1), (2, 2), (2, 3), (3, 2), (3, 3), (4, 4))


@dataclass(frozen=True, eq=False)
class Features:
    """Each column gives three features: its value, its gap to the query's best, and whether it is missing.

    `kept` picks those that varied in training and repeated no other; `mean` and `scale` standardise them.
    """

    columns: Sequence[str]
    kept: Ints
    mean: Floats
    scale: Floats

    @classmethod
    def fit(cls, table: Candidates) -> "Features":
        columns = list(table.columns)
        sample = np.array([feature[:: 1 + len(table) // 50_000] for feature in _expand(table, columns)])
        distinct = {feature.tobytes(): index for index, feature in reversed(list(enumerate(sample)))}
        spread = np.fmax.reduce(sample, axis=1) - np.fmin.reduce(sample, axis=1)
        kept = np.intersect1d(list(distinct.values()), np.flatnonzero(spread > _ROUNDING))
        scale = np.where(kept < 2 * len(columns), np.nanstd(sample[kept], axis=1), 1)
        return cls(columns, kept, np.nanmean(sample[kept], axis=1), scale.astype(np.float32))

    def __call__(self, table: Candidates) -> Floats:
        """(rows, features + 1), the last being 1. A missing value, or column, reads as the mean."""
        features = np.ones((len(self.kept) + 1, len(table)), np.float32)
        expanded = _expand(table, self.columns)
        for feature, index, mean, scale in zip(features, self.kept, self.mean, self.scale, strict=False):
            np.clip((expanded[index] - mean) / scale, -_CLIP, _CLIP, out=feature)
            feature[np.isnan(feature)] = 0
        return features.T

    @property
    def proposers(self) -> list[str]:
        """The proposer behind each feature."""
        return [self.columns[index % len(self.columns)].partition(".")[0] for index in self.kept]


def traits(table: Candidates) -> Ints:
    """(rows, traits): hashed pairs of an affix of the source and one of the candidate."""
    source_start, source_end = (codes[:, table.owner] for codes in affix_codes(table.queries, 4))
    start, end = affix_codes(table.targets, 4)
    pairs = [mixed(source_end[source], end[target]) for source, target in _ENDINGS]
    pairs += [mixed(source_start[2], start[2]), mixed(source_end[2], start[2])]
    return np.stack([mixed(pair, kind) % BUCKETS for kind, pair in enumerate(pairs)], axis=1).astype(np.int32)


def _expand(table: Candidates, columns: Sequence[str]) -> list[Floats]:
    values = [table.column(name).astype(np.float32) for name in columns]
    starts, sizes = table.bounds[:-1], np.diff(table.bounds)
    gaps = [column - np.repeat(np.fmax.reduceat(column, starts), sizes) for column in values]
    return [*values, *gaps, *(np.isnan(column).astype(np.float32) for column in values)]
