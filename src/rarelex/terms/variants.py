"""Other ways to write one term: with or without hyphens and spaces, and as an acronym."""

import re
from collections import Counter

import numpy as np

from rarelex.core import Corpus

_SEPARATOR = re.compile("[-‐‑ ]")
_LONGEST_ACRONYM = 7
_LONGEST_LINK = 3


def variant_key(corpus: Corpus, term: str) -> str:
    """What wind turbines, wind-turbine and windturbine share."""
    return without_separators(corpus.lemma(term))


def without_separators(term: str) -> str:
    return _SEPARATOR.sub("", term)


def acronyms(corpus: Corpus) -> dict[str, str]:
    """The folded long form of each folded acronym that the text defines as in: tip speed ratio (TSR)."""
    brackets = corpus.vocabulary.find(["(", "（", ")", "）"])
    tokens, found = corpus.tokens, Counter[tuple[str, str]]()
    for at in np.flatnonzero(np.isin(tokens[:-2], brackets[:2]) & np.isin(tokens[2:], brackets[2:])).tolist():
        letters = corpus.quote(at + 1, at + 2).removesuffix("s")
        is_acronym = 2 <= len(letters) <= _LONGEST_ACRONYM and letters.isalpha() and letters.isupper()
        if is_acronym and (start := _spelt_from(corpus, at, letters.lower())) is not None:
            found[corpus.key_at(at + 1, at + 2), corpus.key_at(start, at)] += 1
    return dict(sorted(found, key=lambda pair: (found[pair], pair)))


def _spelt_from(corpus: Corpus, stop: int, letters: str) -> int | None:
    """Where the words before `stop` begin whose initials are the letters. Short words may be skipped."""
    first = corpus.bounds[corpus.sentence_at(np.array(stop))]
    for start in range(stop - 1, first - 1, -1):
        word = corpus.key_at(start, start + 1)
        initials = "".join(part[:1] for part in _SEPARATOR.split(word))
        if not corpus.is_plain[corpus.tokens[start]]:
            return None
        if letters.endswith(initials):
            letters = letters.removesuffix(initials)
        elif len(word) > _LONGEST_LINK:
            return None
        if not letters:
            return start
    return None
