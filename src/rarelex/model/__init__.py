"""The Translator and its folder format."""

from rarelex.model.translator import Translator

__all__ = ["Translator"]
