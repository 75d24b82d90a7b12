"""Candidate translations and the evidence for them."""

from rarelex.proposers.lookalikes import Lookalikes
from rarelex.proposers.pool import labels, origins, pool
from rarelex.proposers.space import Space
from rarelex.proposers.vectors import Neighbours

__all__ = ["Lookalikes", "Neighbours", "Space", "labels", "origins", "pool"]
