"""Which language a text is in, by py3langid, and codes and names, by langcodes."""

import heapq
import zlib
from collections import Counter
from collections.abc import Iterable

import langcodes
import py3langid
import regex

from rarelex.core import RarelexError
from rarelex.language.frequencies import zipf
from rarelex.language.unspaced import tokens

_SAMPLE = 3000
_FEWEST_LETTERS = 20
_CHUNK = 600
_VOTES = 40
_LEAST_AGREEMENT = 0.5
_LEAST_UNCHECKED_AGREEMENT = 0.9
_EVERYDAY_ZIPF = 4.0
_LEAST_EVERYDAY = 0.3


def standard_code(code: str) -> str:
    try:
        tag = langcodes.standardize_tag(code.strip(), macro=True)
    except ValueError as error:
        raise RarelexError(f"{code!r} is not a language code. Give one such as de or pt-BR.") from error
    return "" if tag.startswith("und") else tag


def name(code: str) -> str:
    language = langcodes.Language.get(code)
    return language.display_name() if language.is_valid() else code


def recognise(paragraphs: Iterable[str]) -> str:
    """Parts of a sample vote. The classifier always names some language, so its words are looked up too."""
    text = _sample(paragraphs)
    chunks = [text[start : start + _CHUNK] for start in range(0, len(text), _CHUNK)]
    if sum(map(str.isalpha, text)) < _FEWEST_LETTERS:
        return ""
    winner, votes = Counter(py3langid.classify(chunk)[0] for chunk in chunks).most_common(1)[0]
    if winner == "zxx" or votes < _LEAST_AGREEMENT * len(chunks):
        return ""
    code = standard_code(winner)
    if zipf("a", code) is None:
        return code if votes >= _LEAST_UNCHECKED_AGREEMENT * len(chunks) else ""
    return code if _everyday_share(text, code) >= _LEAST_EVERYDAY else ""


def _sample(paragraphs: Iterable[str]) -> str:
    """Chosen by checksum, so that neither a preface nor the order of the files matters."""
    pieces = (text[start : start + _CHUNK] for text in paragraphs for start in range(0, len(text), _CHUNK))
    chosen = heapq.nsmallest(_SAMPLE, pieces, key=lambda piece: zlib.crc32(piece.encode(errors="replace")))
    return " ".join(" ".join(dict.fromkeys(chosen)).split())[: _CHUNK * _VOTES]


def _everyday_share(text: str, code: str) -> float:
    # Korean's list has stems and particles apart, so its words are judged by their first syllables.
    stems = regex.sub(r"(\p{Hangul}{2})\p{Hangul}+", r"\1", text)
    words = [token.strip() for token in tokens(stems, code) if token.strip()[:1].isalpha()]
    return sum((zipf(word, code) or 0) >= _EVERYDAY_ZIPF for word in words) / max(len(words), 1)
