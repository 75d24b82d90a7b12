"""Plain text: its sentences, words and terms, and vectors trained on it."""

from rarelex.corpus.building import index_text
from rarelex.corpus.inflection import Inflection, Paradigms, unspaced
from rarelex.corpus.terms import generality, with_phrases
from rarelex.corpus.training import KINDS, Training, embeddings_of, train_vectors, trained_rows

__all__ = [
    "KINDS",
    "Inflection",
    "Paradigms",
    "Training",
    "embeddings_of",
    "generality",
    "index_text",
    "train_vectors",
    "trained_rows",
    "unspaced",
    "with_phrases",
]
