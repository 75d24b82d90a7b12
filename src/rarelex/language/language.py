"""One object for all that libraries know of a language. No other code names a language."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from rarelex.core import fold
from rarelex.language import segmentation

_UNSPACED = frozenset({"zh", "yue", "wuu", "ja", "th", "lo", "km", "my"})
_DOTLESS_I = frozenset({"tr", "az", "crh"})
_BESIDE_UNSPACED = re.compile(rf"(?<={segmentation.UNSPACED_LETTER}) | (?={segmentation.UNSPACED_LETTER})")


@dataclass(frozen=True)
class Language:
    """A language by its BCP 47 code. With none, it has only Unicode's rules and what the text teaches."""

    code: str = ""

    @classmethod
    def of(cls, code: str) -> "Language":
        """From a code as a user wrote it, such as de, deu or pt_br."""
        return cls(_library("recognition").standard_code(code) if code else "")

    @classmethod
    def recognised(cls, paragraphs: Iterable[str]) -> "Language":
        """The language of a text, or of a list of its commonest words. `Language()` if that is unsure."""
        return cls(_library("recognition").recognise(paragraphs))

    @property
    def name(self) -> str:
        return str(_library("recognition").name(self.code)) if self.code else "an unknown language"

    @property
    def spaced(self) -> bool:
        """Whether spaces part its words."""
        return self._primary not in _UNSPACED

    def sentences(self, paragraph: str) -> Iterator[str]:
        return segmentation.sentences(paragraph, self.spaced)

    def tokens(self, sentence: str) -> list[str]:
        """Words and punctuation, each with the space before it, so that they join up to the sentence."""
        if self.spaced:
            return segmentation.tokens(sentence)
        found: list[str] = _library("unspaced").tokens(sentence, self._primary)
        return found

    def join(self, words: Iterable[str]) -> str:
        """Words as a phrase. Even among Chinese characters, two Latin words keep their space."""
        phrase = " ".join(words)
        return phrase if self.spaced else _BESIDE_UNSPACED.sub("", phrase)

    def fold(self, text: str) -> str:
        """The key under which a word is matched. `core.fold` leaves it as it is."""
        if self._primary in _DOTLESS_I:
            text = unicodedata.normalize("NFC", text).replace("İ", "i").replace("I", "ı")
        return fold(text)

    def lemma(self, word: str) -> str:
        """The folded dictionary form of a word in its usual spelling; the folded word if that is unknown."""
        return self.known_lemma(word) or self.fold(word)

    def known_lemma(self, word: str) -> str | None:
        if not self.code or not self.spaced or not word:
            return None
        # The library would lower İ and I as English does.
        asked = self.fold(word) if self._primary in _DOTLESS_I else word
        found = _library("lemmas").lemma(asked, self._primary)
        return self.fold(found) if found else None

    def zipf(self, word: str) -> float | None:
        """How common a word is in general use: log10 of its count in a billion words, and 0 if unlisted.

        None if there is no list for the language.
        """
        found: float | None = _library("frequencies").zipf(word, self._primary) if self.code else None
        return found

    def general_frequencies(self) -> dict[str, float]:
        """Each listed word's share of running text; empty if there is no list."""
        return dict(_library("frequencies").frequencies(self._primary)) if self.code else {}

    def listed_forms(self) -> tuple[list[str], list[str]]:
        """All the inflected forms that are listed, and all the dictionary forms."""
        return _library("lemmas").listed(self._primary) if self.code and self.spaced else ([], [])

    @property
    def _primary(self) -> str:
        return self.code.partition("-")[0]


def _library(name: str) -> Any:
    """Each of these modules takes longer to import than a word takes to translate."""
    return import_module(f"rarelex.language.{name}")
