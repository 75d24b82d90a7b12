"""The source terms that are worth a glossary entry."""

import math
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from rarelex.core import Corpus, Embeddings, Floats
from rarelex.core.corpus import is_plain
from rarelex.language.inflection import Inflection, Paradigms
from rarelex.terms.phrases import generality
from rarelex.translator import Translator

_LETTERS = range(3, 41)
_COMMON, _FREQUENT = 1000, 5000
# Of the frequent words, this share is taken to be too general, and half to be wholly specific.
_GENERAL_SHARE = 0.15
_NOUN_CLOSING = 0.25
_LEAST_CLOSING = 0.07
_HEAD_SHARE = 0.25


class Term(NamedTuple):
    """Its forms as the text writes them, the plainest first; their total count; and how term-like it is."""

    forms: list[str]
    seen: int | None
    termhood: float


class _Form(NamedTuple):
    spelling: str
    seen: int
    termhood: float


def find_terms(translator: Translator) -> Iterator[Term]:
    """The terms of which the dictionary has no form, likeliest first.

    termhood = log(count) * specificity * how often it ends a clause, as nouns do and verbs and code do not.
    """
    vectors, specific = translator.spaces[0].source, _specificity(translator)
    if translator.texts is None:
        table = _words(vectors, specific)
    else:
        text = translator.texts.source
        table = _words(vectors, np.multiply(specific, _nounlike(text, vectors.vocabulary.keys)))
        table |= _phrases(text, dict(zip(vectors.vocabulary.keys, specific.tolist(), strict=True)))
    paradigms = Paradigms([*table, *translator.dictionary.answers], Inflection.fit(vectors))
    taken = set(translator.dictionary.answers)
    for key in sorted(table, key=lambda key: -table[key].termhood):
        if table[key].termhood > 0 and taken.isdisjoint(keys := paradigms.forms(key)):
            taken.update(keys)
            forms = [table[form] for form in keys]
            seen = None if vectors.counts is None else sum(form.seen for form in forms)
            yield Term(_plainest_first(forms), seen, table[key].termhood)


def _words(vectors: Embeddings, weights: Floats) -> dict[str, _Form]:
    """Where the counts are not known, Zipf's law stands in for them."""
    counts = 3 * len(vectors) // np.arange(1, len(vectors) + 1) if vectors.counts is None else vectors.counts
    forms = map(_Form, vectors.vocabulary.words, counts.tolist(), (np.log1p(counts) * weights).tolist())
    return {
        key: form
        for key, form in zip(vectors.vocabulary.keys, forms, strict=True)
        if _is_prose(form.spelling)
    }


def _phrases(text: Corpus, specific: dict[str, float]) -> dict[str, _Form]:
    """Two general words may make a term, but specific ones are likelier to."""
    phrases, table = text.phrases, {}
    endings = _nounlike(text, [key.rpartition(" ")[2] for key in phrases.keys]).tolist()
    for key, phrase, seen, ending in zip(
        phrases.keys, phrases.words, text.phrase_counts.tolist(), endings, strict=True
    ):
        words = phrase.split(" ")
        if _is_prose(words[0]) and _is_prose(words[-1]):
            weight = 0.55 + 0.6 * fmean(specific.get(word, 0) for word in key.split(" "))
            table[key] = _Form(phrase, seen, math.log1p(seen) * weight * ending)
    return table


def _plainest_first(forms: list[_Form]) -> list[str]:
    """The shortest of the forms that are in real use comes first: file, but encoding."""
    in_use = _HEAD_SHARE * max(form.seen for form in forms)
    order = sorted(forms, key=lambda f: (f.seen < in_use, sum(map(str.isalpha, f.spelling)), -f.seen))
    return [form.spelling for form in order]


def _is_prose(word: str) -> bool:
    """Not a number, an address or a name from code such as getValue or O_RDONLY."""
    return (
        len(word) in _LETTERS
        and is_plain(word)
        and all(part[1:] == part[1:].lower() or part.isupper() for part in word.split("-"))
    )


def _specificity(translator: Translator) -> Floats:
    """From 0, for a word that turns up on any subject, to 1.

    Vectors that the user brought beside the text also tell how rare a word is elsewhere.
    """
    vectors = translator.spaces[0].source
    if (texts := translator.texts) is not None:
        general = texts.source.generality[texts.source.vocabulary.find(vectors.vocabulary.keys)]
    else:
        general = generality(vectors)
    low, high = np.quantile(general[:_FREQUENT], [0.5, 1 - _GENERAL_SHARE])
    specific: Floats = np.clip((high - general) / (high - low + 1e-6), 0, 1)
    if texts is None:  # Mapping blurs the generality of vectors, so the commonest words are held back too.
        specific *= np.clip(np.arange(len(vectors)) / min(_COMMON, len(vectors) / 20) - 0.2, 0, 1)
    for space in translator.spaces[1:]:
        elsewhere = space.source.vocabulary.find(vectors.vocabulary.keys) % (len(space.source) + 1)
        specific *= np.clip((elsewhere + 1) / np.arange(1, len(vectors) + 1), 0, 1) ** 0.5
    return specific


def _nounlike(text: Corpus, words: Sequence[str]) -> Floats:
    rows = text.vocabulary.find(words)
    share: Floats = np.clip((text.closing[rows] - _LEAST_CLOSING) / (_NOUN_CLOSING - _LEAST_CLOSING), 0, 1)
    return share * (rows >= 0)
