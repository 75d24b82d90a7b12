"""Sentences and tokens, by Unicode's rules and properties rather than by any one language's."""

import textwrap
from collections.abc import Iterator

import regex
from unicode_segmentation_rs import unicode_sentences

LONGEST_SENTENCE = 1000  # characters; a longer run with no full stop is a table or a list, and is cut
# Thai, Lao, Burmese, Khmer, kana and Chinese characters.
UNSPACED_LETTER = (
    "[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005-\u3007\u3040-\u30ff\u3400-\u9fff"
    "\uf900-\ufaff\uff66-\uff9f\U00020000-\U000323af]"
)

# Hyphens, apostrophes and dots hold a word together (read-only, don't, libc.so), as underscores do.
_TOKEN = regex.compile(r" ?(?:\w+(?:[-‐‑'’.·]\w+)*|[^\w ])")
_INVISIBLE = regex.compile(r"[\p{Cc}\p{Cs}\u00ad\u200b\u200e\u200f\u2060\ufeff]")
# Unicode's rules would end a sentence after an initial ("z. B.") and inside an address ("a?b=C").
_UNFINISHED = regex.compile(r"(?r)(?:(?<![\w'’])\w\. |\S)\Z")
_HIRAGANA = regex.compile(r"\p{Hiragana}+")
_FULL_STOP = regex.compile(r"(?r)[。！？｡။។][\p{Pe}\p{Pf}]*\Z")


def sentences(paragraph: str, spaced: bool = True) -> Iterator[str]:
    """The sentences of Unicode Standard Annex 29, with single spaces and no invisible characters."""
    text = " ".join(paragraph.split())
    if not text.isprintable():
        text = " ".join(_INVISIBLE.sub("", text).split())
    pieces: list[str] = []
    for piece in unicode_sentences(text):
        pieces.append(piece)
        if not _UNFINISHED.match(piece) or (not spaced and _FULL_STOP.match(piece)):
            yield from _cut("".join(pieces).strip())
            pieces.clear()
    if pieces:
        yield from _cut("".join(pieces).strip())


def tokens(sentence: str) -> list[str]:
    """Words and punctuation marks, each with the space before it, so that they join up to the sentence."""
    found: list[str] = _TOKEN.findall(sentence)
    return found


def is_grammar(word: str) -> bool:
    """Whether its script alone shows it to be a particle or an ending, as hiragana does."""
    return _HIRAGANA.fullmatch(word) is not None


def _cut(sentence: str) -> list[str]:
    if len(sentence) <= LONGEST_SENTENCE:
        return [sentence]
    return textwrap.wrap(sentence, LONGEST_SENTENCE, break_on_hyphens=False)
