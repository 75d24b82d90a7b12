"""Two spaces into one. docs/mappings.md describes the methods."""

from rarelex.mapping.alignment import METHODS, Alignment, align
from rarelex.mapping.criterion import WORKING_AGREEMENT, agreement
from rarelex.mapping.seedless import start_without_seeds, supplemented

__all__ = [
    "METHODS",
    "WORKING_AGREEMENT",
    "Alignment",
    "agreement",
    "align",
    "start_without_seeds",
    "supplemented",
]
