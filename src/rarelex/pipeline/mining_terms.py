"""The source terms that are worth a glossary entry."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from rarelex.corpus import Inflection, Paradigms, generality
from rarelex.data import Corpus, Floats
from rarelex.data.corpus import is_plain
from rarelex.model import Translator

_LETTERS = range(3, 41)
_FREQUENT = 5000
# Of the frequent words, this share is taken to be too general, and half to be wholly specific.
_GENERAL_SHARE = 0.15
_NOUN_CLOSING = 0.25
_LEAST_CLOSING = 0.07
_HEAD_SHARE = 0.15


class Term(NamedTuple):
    """Its forms as the text writes them, the plainest first; their total count; and how term-like it is."""

    forms: list[str]
    seen: int | None
    termhood: float


def find_terms(translator: Translator) -> Iterator[Term]:
    """The terms of which the dictionary has no form, likeliest first.

    termhood = log(count) * specificity * how often it ends a clause, as nouns do and verbs and code do not.
    """
    vectors, text = translator.spaces[0].source, translator.context and translator.context.source
    # By Zipf's law, where the counts are not known.
    counts = 3 * len(vectors) / np.arange(1, len(vectors) + 1) if vectors.counts is None else vectors.counts
    specific = _specificity(translator)
    scores = np.log1p(counts) * specific * (_nounlike(text, vectors.vocabulary.keys) if text else 1)
    table = {
        key: (word.replace("_", " "), count, score)
        for key, word, count, score in zip(
            vectors.vocabulary.keys, vectors.vocabulary.words, counts.tolist(), scores.tolist(), strict=True
        )
        if _is_prose(word)
    }
    if text:
        for key, phrase, count in zip(text.phrases.keys, text.phrases.words, text.phrase_counts, strict=True):
            rows = vectors.vocabulary.find(key.split(" "))
            if all(map(_is_prose, phrase.split(" ")[:: len(rows) - 1])):
                weight = (1 + np.where(rows < 0, 0, specific[rows]).max()) / 2
                table[key] = (
                    phrase,
                    int(count),
                    np.log1p(count) * weight * _nounlike(text, key.split(" ")[-1:])[0],
                )
    paradigms = Paradigms([*table, *translator.dictionary.answers], Inflection.fit(vectors))
    taken = set(translator.dictionary.answers)
    for key in sorted((key for key in table if table[key][2] > 0), key=lambda key: -table[key][2]):
        if taken.isdisjoint(forms := paradigms.forms(key)):
            taken.update(forms)
            seen = [table[form][1] for form in forms]
            forms.sort(
                key=lambda form: (
                    table[form][1] < _HEAD_SHARE * max(seen),
                    len(_letters(form)),
                    -table[form][1],
                )
            )
            yield Term(
                [table[form][0] for form in forms],
                None if vectors.counts is None else sum(seen),
                table[key][2],
            )


def _letters(term: str) -> str:
    return term.replace(" ", "").replace("-", "")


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
    general = generality(vectors)
    low, high = np.quantile(general[:_FREQUENT], [0.5, 1 - _GENERAL_SHARE])
    specific: Floats = np.clip((high - general) / (high - low + 1e-6), 0, 1)
    for space in translator.spaces[1:]:
        elsewhere = space.source.vocabulary.find(vectors.vocabulary.keys) % (len(space.source) + 1)
        specific *= np.clip((elsewhere + 1) / np.arange(1, len(vectors) + 1), 0, 1) ** 0.5
    return specific


def _nounlike(text: Corpus, words: list[str]) -> Floats:
    rows = text.vocabulary.find(words)
    share: Floats = np.clip((text.closing[rows] - _LEAST_CLOSING) / (_NOUN_CLOSING - _LEAST_CLOSING), 0, 1)
    return share * (rows >= 0)
