"""The Translator and its folder format."""

from rarelex.model.folder import MANIFEST
from rarelex.model.translator import Translator

__all__ = ["MANIFEST", "Translator"]
