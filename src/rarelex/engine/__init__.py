"""The lazy similarity matrix: the only code that tiles, on CPU, GPU or cluster."""

from rarelex.engine.index import Index, repays_an_index
from rarelex.engine.placement import arrays, running_on
from rarelex.engine.similarity import Similarity

__all__ = ["Index", "Similarity", "arrays", "repays_an_index", "running_on"]
