"""Words in scripts without spaces: cut by ICU's dictionaries, and mended by the list of frequencies."""

import math
import re
from functools import lru_cache

import regex
from icu4py.breakers import WordBreaker

from rarelex.language.frequencies import frequencies
from rarelex.language.segmentation import UNSPACED_LETTER

_OTHER = rf"(?:(?!{UNSPACED_LETTER})\w)+"
_TOKEN = regex.compile(rf"( ?)(?:((?:(?=\w){UNSPACED_LETTER})+)|({_OTHER}(?:[-‐‑'’.·]{_OTHER})*|[^\w ]))")
_KATAKANA = re.compile("[ァ-ヺー]+")
_MOST_PIECES = 4
_UNLISTED, _COMMON_PAIR = 1e-9, 5e-6


def tokens(sentence: str, code: str) -> list[str]:
    found: list[str] = []
    for space, run, other in _TOKEN.findall(sentence):
        first, *rest = _words(run, code) if run else (other,)
        found += (space + first, *rest)
    return found


@lru_cache(maxsize=1 << 14)
def _words(run: str, code: str) -> tuple[str, ...]:
    shares = frequencies(code)
    pieces = [part for piece in WordBreaker(run, code) for part in _parts(piece, shares)]
    return tuple(_whole_loanwords(_likeliest(pieces, shares)))


def _parts(piece: str, shares: dict[str, float]) -> list[str]:
    """ICU also joins two very common characters that are no word together (中的)."""
    is_pair = piece not in shares and math.prod(shares.get(sign, 0) for sign in piece) > _COMMON_PAIR
    return list(piece) if is_pair else [piece]


def _likeliest(pieces: list[str], shares: dict[str, float]) -> list[str]:
    """ICU cuts too finely (数据|库, 置|き|換え). Join pieces that are likelier as one listed word."""
    best = [(0.0, 0)]
    for stop in range(1, len(pieces) + 1):
        paths = [(best[stop - 1][0] + math.log(shares.get(pieces[stop - 1], _UNLISTED)), stop - 1)]
        for start in range(max(0, stop - _MOST_PIECES), stop - 1):
            if share := shares.get("".join(pieces[start:stop])):
                paths.append((best[start][0] + math.log(share), start))
        best.append(max(paths))
    words, stop = [], len(pieces)
    while stop:
        words.append("".join(pieces[best[stop][1] : stop]))
        stop = best[stop][1]
    return words[::-1]


def _whole_loanwords(words: list[str]) -> list[str]:
    """A lone katakana letter is a scrap of a word that the dictionary lacks (プ|レース|ホルダー)."""
    joined: list[str] = []
    for word in words:
        if joined and min(len(word), len(joined[-1])) == 1 and _KATAKANA.fullmatch(joined[-1] + word):
            joined[-1] += word
        else:
            joined.append(word)
    return joined
