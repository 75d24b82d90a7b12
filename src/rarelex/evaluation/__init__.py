"""Scores from results. Nothing here knows a model."""

from rarelex.evaluation.bands import NO_VECTOR, Bands
from rarelex.evaluation.calibration import Reliability
from rarelex.evaluation.diagnosis import BASELINE, CSLS, HINGE, HUBLESS, Diagnosis, Split, ends, split
from rarelex.evaluation.records import DEPTH, Record
from rarelex.evaluation.results import Evaluation
from rarelex.evaluation.scores import Scores
from rarelex.evaluation.statistics import SIGNIFICANT, Comparison, Estimate, compare

__all__ = [
    "BASELINE",
    "CSLS",
    "DEPTH",
    "HINGE",
    "HUBLESS",
    "NO_VECTOR",
    "SIGNIFICANT",
    "Bands",
    "Comparison",
    "Diagnosis",
    "Estimate",
    "Evaluation",
    "Record",
    "Reliability",
    "Scores",
    "Split",
    "compare",
    "ends",
    "split",
]
