"""Plain text: its sentences, words and terms, and vectors trained on it."""

from rarelex.corpus.building import index_text
from rarelex.corpus.training import KINDS, Training, train_vectors

__all__ = ["KINDS", "Training", "index_text", "train_vectors"]
