"""What we know of a language."""

from rarelex.language.language import Language

__all__ = ["Language"]
