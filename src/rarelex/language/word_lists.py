"""All the words that the libraries list for a language, to be looked up in bulk without the libraries."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from rarelex.core import Floats, Ints
from rarelex.core.lines import Lines
from rarelex.language.language import Language

_TENTHS = 10


@dataclass(frozen=True, eq=False)
class WordList:
    """The words with these sorted `hashes` have so many `tenths` on Zipf's scale of frequency.

    `is_base` is 1 for a dictionary form, 0 for another form, and -1 where only the frequency is known.
    """

    hashes: Ints
    tenths: Ints
    is_base: Ints

    def describe(self, words: Sequence[str]) -> tuple[Floats, Floats]:
        """Each word's frequency, 0 if it is not listed, and whether it is a dictionary form, or NaN."""
        asked = _hashes(words)
        rows = np.searchsorted(self.hashes, asked).clip(max=len(self.hashes) - 1)
        is_listed, is_base = self.hashes[rows] == asked, self.is_base[rows].astype(np.float32)
        zipfs = (is_listed * self.tenths[rows] / _TENTHS).astype(np.float32)
        return zipfs, np.where(is_listed & (is_base >= 0), is_base, np.nan)


@lru_cache(maxsize=2)
def word_list(language: Language) -> WordList | None:
    """None for a language that has no list of frequencies."""
    if not (shares := language.general_frequencies()):
        return None
    forms, bases = language.listed_forms()
    counted, inflected, plain = map(_hashes, (list(shares), forms, bases))
    hashes, rows = np.unique(np.concatenate([counted, inflected, plain]), return_inverse=True)
    tenths, is_base = np.zeros(len(hashes), np.uint8), np.full(len(hashes), -1, np.int8)
    tenths[rows[: len(counted)]] = np.round(_TENTHS * (9 + np.log10(list(shares.values()))))
    is_base[rows[len(counted) :]] = 0
    is_base[rows[len(rows) - len(plain) :]] = 1
    return WordList(hashes, tenths, is_base)


def _hashes(words: Sequence[str]) -> Ints:
    """The frequencies are listed under `casefold`."""
    return Lines("\n".join([*words, ""]).casefold().encode(errors="surrogatepass")).hashes()
