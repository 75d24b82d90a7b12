"""Two spaces into one."""

from rarelex.mapping.alignment import METHODS, Alignment, align

__all__ = ["METHODS", "Alignment", "align"]
