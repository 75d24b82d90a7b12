"""The Translator and its folder format."""

from rarelex.store.folder import MANIFEST
from rarelex.translator.translator import Translator

__all__ = ["MANIFEST", "Translator"]
