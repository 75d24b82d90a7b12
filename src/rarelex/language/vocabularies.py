"""Which language a list of words is in, whatever its order."""

from collections.abc import Sequence
from itertools import islice

import py3langid

from rarelex.core import Vocabulary
from rarelex.language.frequencies import frequencies
from rarelex.language.language import Language

_SAMPLE = 2000
_COMMONEST = 200
_LEAST_SHARE = 0.05


def language_of(vocabulary: Vocabulary, is_by_frequency: bool) -> Language:
    """`Language()` if that is unsure. Only the Turkic alphabets have ı and İ, so those settle the folding."""
    step = 1 if is_by_frequency else max(1, len(vocabulary) // _SAMPLE)
    words = [word for word in vocabulary.words[: _SAMPLE * step : step] if word.isalpha()]
    language = Language.recognised(words) if is_by_frequency else Language()
    language = language if language.code else _by_common_words(words, vocabulary)
    if not language.code and sum("ı" in word or "İ" in word for word in words) > _LEAST_SHARE * len(words):
        return Language("tr")
    return language


def _by_common_words(words: Sequence[str], vocabulary: Vocabulary) -> Language:
    """The classifier always names some language, so the list must also hold most of its commonest words."""
    code = py3langid.classify(" ".join(words))[0]
    commonest = list(islice(frequencies(code), _COMMONEST))
    return Language.of(code) if 2 * len(vocabulary.among(commonest)) > _COMMONEST else Language()
