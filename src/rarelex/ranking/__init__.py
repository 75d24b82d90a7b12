"""The order of candidates, and the confidence in them."""

from rarelex.ranking.calibration import Calibration
from rarelex.ranking.features import Features
from rarelex.ranking.learned import Learned
from rarelex.ranking.network import Network
from rarelex.ranking.ranker import Ranker, right_rows
from rarelex.ranking.weighted import WeightedSum

__all__ = ["Calibration", "Features", "Learned", "Network", "Ranker", "WeightedSum", "right_rows"]
