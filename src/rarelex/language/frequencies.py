"""How common words are in general use, by wordfreq (Speer 2022)."""

import math
from functools import cache

import langcodes
import regex
import wordfreq
from wordfreq.preprocess import preprocess_text

_LISTED_AS = {"no": "nb", "nn": "nb", "hr": "sh", "bs": "sh", "sr": "sh", "yue": "zh", "wuu": "zh"}
_PARTS = regex.compile(r"\w+")


@cache
def frequencies(code: str) -> dict[str, float]:
    """Each word's share of running text. Empty for a language that has no list."""
    listed = _LISTED_AS.get(code, code)
    return wordfreq.get_frequency_dict(listed) if listed in wordfreq.available_languages() else {}


def zipf(word: str, code: str) -> float | None:
    """The lists have no hyphens, so read-only counts as rarer than its rarer part."""
    if not (shares := frequencies(code)):
        return None
    key = word.lower() if word.isascii() and code != "tr" else preprocess_text(word, langcodes.get(code))
    if key in shares:
        return 9 + math.log10(shares[key])
    parts = [shares.get(part, 0.0) for part in _PARTS.findall(key)]
    return max(0.0, 9 + math.log10(min(parts)) - 2 * (len(parts) - 1)) if parts and all(parts) else 0.0
