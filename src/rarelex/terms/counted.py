"""Termhood from counts alone, for a model that has no sentences."""

from dataclasses import replace

import numpy as np

from rarelex.core import Corpus, Embeddings, Vocabulary
from rarelex.language import Language
from rarelex.language.endings import lemmas_of
from rarelex.terms.keyness import general_zipf, own_zipf
from rarelex.terms.words import ALWAYS_FUNCTION, is_prose

_MOST_WORDS = 30_000
_NOUN_CLOSING = 0.2


def words_of(vectors: Embeddings, language: Language, most: int | None = None) -> Corpus:
    """The commonest words of a vector file that were seen at `most` so often, as a corpus of no sentences.

    Where the counts are not known, Zipf's law stands in for them.
    """
    counts = 3 * len(vectors) // np.arange(1, len(vectors) + 1) if vectors.counts is None else vectors.counts
    rows = np.flatnonzero(counts <= (counts.max() if most is None else most))[:_MOST_WORDS]
    vocabulary = Vocabulary(vectors.vocabulary.words_at(rows), vectors.vocabulary.keys_at(rows))
    nothing = np.zeros(0, np.int32)
    corpus = Corpus(vocabulary, counts[rows], [], nothing, nothing, np.zeros(1, np.int64))
    return by_counts(with_language(corpus, language), int(counts.sum()))


def with_language(corpus: Corpus, language: Language) -> Corpus:
    return replace(corpus, language=language.code, lemmas=lemmas_of(corpus.vocabulary, language))


def by_counts(corpus: Corpus, total: int) -> Corpus:
    """Log count times keyness. A phrase is as key as the mean of its words."""
    own, keys = own_zipf(corpus.counts, total), corpus.vocabulary.keys
    general = general_zipf(keys, corpus.lemmas, own, Language(corpus.language))
    prose = np.array([is_prose(word.replace("_", " ")) for word in corpus.vocabulary.words], bool)
    weight = np.logaddexp(0, 2 * np.minimum(own - general, 2.5) - 2) * (prose & (general < ALWAYS_FUNCTION))
    if len(corpus.closing):
        weight *= np.minimum(corpus.closing / _NOUN_CLOSING, 1)
    phrases = [weight[rows].mean() if (rows := corpus.rows_of(key)) else 0 for key in corpus.phrases.keys]
    termhood = np.log1p([*corpus.counts, *corpus.phrase_counts]) * np.array([*weight, *phrases])
    return replace(corpus, termhood=termhood.astype(np.float32))
