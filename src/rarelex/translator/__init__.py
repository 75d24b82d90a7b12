"""Proposers and a ranker, put together."""

from rarelex.translator.translator import Translator

__all__ = ["Translator"]
