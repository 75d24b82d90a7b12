"""The order of candidates, and the confidence in them."""

from rarelex.ranking.ranker import Ranker, right_rows
from rarelex.ranking.weighted import WeightedSum

__all__ = ["Ranker", "WeightedSum", "right_rows"]
