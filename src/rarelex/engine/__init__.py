"""The lazy similarity matrix: the only code that tiles, on CPU, GPU or cluster."""

from rarelex.engine.index import Index
from rarelex.engine.placement import arrays, running_on
from rarelex.engine.similarity import Similarity

__all__ = ["Index", "Similarity", "arrays", "running_on"]
