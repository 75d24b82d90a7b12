"""What stands between two lines of one paragraph: a space, a hyphen or nothing."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import regex

STOPS = ".!?:;…。！？؟।"
_CLOSERS = "\"')]»«”“’"
_BULLET = regex.compile(r"([-*+–]|\d{1,2}\)) |[•◦▪■●‣]")
_WORD = regex.compile(r"\w+")
_COMPOUND = regex.compile(r"\b(\w++)-(?=(\w+))")
_LOOSE = regex.compile(r"(?<=\w)- \w+")
_OPEN_END = regex.compile(r"\w[-/]|//")
_FIRST_HALF = regex.compile(r"(?r)(\w*[\p{L}\p{M}])[-\u2010\xad]$")
_UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Line_Break=SA}ー、。\uff00-\uffef]")
# How many more added hyphens than true ones a text must show, unless it is known to be typeset.
_CONVINCING = 3


def ends_sentence(line: str) -> bool:
    return line.rstrip(_CLOSERS).endswith(tuple(STOPS))


def opens_item(line: str) -> bool:
    return _BULLET.match(line) is not None


class Joints:
    """Learns from the rest of a text which hyphens belong to their words: well-known, but not hy-phen."""

    def __init__(self, lines: Sequence[str], *, is_typeset: bool = False) -> None:
        self._lines, self._is_typeset = lines, is_typeset

    def joined(self, line: str, following: str) -> str:
        """The line, with the ending that it needs to run on."""
        if halves := _halves(line, following):
            # Typesetters such as groff use another character for the hyphens that they add.
            if line[-1] != "-" or self._evidence(halves) > 0:
                return line[:-1]
            is_new_word = not following[0].islower() and not (line[-2:] + following[:2]).isupper()
            return line if self._evidence(halves) < 0 or is_new_word else line[:-1] + self._guess(*halves)
        is_unspaced = _UNSPACED.match(line[-1:]) and _UNSPACED.match(following)
        return line if is_unspaced or _OPEN_END.search(line[-2:]) else line + " "

    def _guess(self, first: str, second: str) -> str:
        if self._counts[f"- {second}"]:  # As in "pre- and post-war".
            return "- "
        is_compound = first in self._prefixes and self._counts[second] > 1
        return "" if self._adds_hyphens and not is_compound else "-"

    def _evidence(self, halves: tuple[str, str]) -> int:
        """1 if the text prefers the word without a hyphen, -1 if with one, and 0 if it does not tell."""
        without, with_hyphen = self._counts["".join(halves)], self._counts[halves]
        return (without > with_hyphen) - (without < with_hyphen)

    @cached_property
    def _counts(self) -> Counter[str | tuple[str, str]]:
        """Of whole words, of the halves of compounds, and of the words that follow a loose hyphen."""
        text = "\n".join(self._lines).lower()
        return Counter(found for pattern in (_WORD, _COMPOUND, _LOOSE) for found in pattern.findall(text))

    @cached_property
    def _prefixes(self) -> set[str]:
        compounds = (halves for line in self._lines for halves in _COMPOUND.findall(line))
        return {first.lower() for first, second in compounds if second.islower() and len(first) > 2}

    @cached_property
    def _adds_hyphens(self) -> bool:
        """Some programs never add a hyphen, and break only at those that are there."""
        broken = filter(None, (_halves(*pair) for pair in pairwise(self._lines)))
        return sum(map(self._evidence, broken)) >= (0 if self._is_typeset else _CONVINCING)


def _halves(line: str, following: str) -> tuple[str, str] | None:
    if not line.endswith(("-", "\u2010", "\xad")):
        return None
    first, second = _FIRST_HALF.search(line[-100:]), _WORD.match(following.lstrip())
    return (first[1].lower(), second[0].lower()) if first and second else None
