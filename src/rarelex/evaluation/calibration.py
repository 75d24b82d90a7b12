"""Whether a confidence of 0.8 means right four times in five."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rarelex.evaluation.records import Record

_BINS = 10
_CUTS = 20


@dataclass(frozen=True)
class ConfidenceBin:
    words: int
    confidence: float
    accuracy: float


@dataclass(frozen=True)
class Cut:
    """The most confident words, down to `confidence`: their share of all, and how many of them are right."""

    confidence: float
    coverage: float
    precision: float


@dataclass(frozen=True)
class Reliability:
    """`error` is the mean gap between confidence and accuracy over ten `bins` of equal size, surest first."""

    error: float
    surest_fifth: float
    bins: Sequence[ConfidenceBin]
    cuts: Sequence[Cut]


def calibration(records: Sequence[Record]) -> Reliability | None:
    """Over the first answers that have a confidence, less the words that the model was given.

    None where they would not fill the bins.
    """
    unseen = [record for record in records if not record.seen]
    rated = [record for record in unseen if record.confidence is not None]
    if len(rated) < _BINS:
        return None
    rated.sort(key=lambda record: -(record.confidence or 0))
    confidence = np.array([record.confidence for record in rated], np.float64)
    # Words of equal confidence share their accuracy, lest the order of the test file decide the bins.
    _, tie = np.unique(confidence, return_inverse=True)
    right = (np.bincount(tie, [record.right for record in rated]) / np.bincount(tie))[tie]

    def cut(coverage: float) -> Cut:
        kept = min(max(round(coverage * len(unseen)), 1), len(rated))
        return Cut(float(confidence[kept - 1]), kept / len(unseen), float(right[:kept].mean()))

    bins = [
        ConfidenceBin(len(rows), float(confidence[rows].mean()), float(right[rows].mean()))
        for rows in np.array_split(np.arange(len(rated)), _BINS)
    ]
    error = sum(part.words * abs(part.confidence - part.accuracy) for part in bins) / len(rated)
    cuts = dict.fromkeys(cut(step / _CUTS) for step in range(1, _CUTS + 1))
    return Reliability(error, cut(1 / 5).precision, bins, list(cuts))
