"""How much commoner a word is in this text than in general use."""

import unicodedata
from collections.abc import Sequence

import numpy as np

from rarelex.core import Floats, Ints
from rarelex.language import Language

_RAREST_ZIPF = 1.5
_SHORTEST_ZIPF, _ZIPF_A_LETTER = 6.8, 0.3


def own_zipf(counts: Ints | Floats, total: float) -> Floats:
    """log10 of the count in a billion words."""
    zipf: Floats = np.log10(np.maximum(counts, 1) * 1e9 / max(total, 1))
    return zipf


def general_zipf(keys: Sequence[str], lemmas: Sequence[str], own: Floats, language: Language) -> Floats:
    """A word is as common as the commoner of itself and its dictionary form.

    With no list for the language, length stands in: by Zipf's law of abbreviation, common words are short.
    """
    if language.zipf("a") is None:
        letters = np.array([len(unicodedata.normalize("NFD", key)) for key in keys])
        guessed: Floats = np.clip(np.minimum(own, _SHORTEST_ZIPF - _ZIPF_A_LETTER * letters), _RAREST_ZIPF, 9)
        return guessed
    listed = {word: language.zipf(word) or 0.0 for word in {*keys, *lemmas}}
    return np.array([max(listed[k], listed[m], _RAREST_ZIPF) for k, m in zip(keys, lemmas, strict=True)])
