"""Which of two texts a passage sounds like. It needs no knowledge of either language."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from zlib import crc32

import regex

# In scripts without spaces each sign counts as a word.
_WORD = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Line_Break=SA}]|[\p{Latin}\p{M}]+|[\p{L}\p{M}]+")
_SAMPLE = 20_000
# A target that is three quarters untranslated still has the source's words less often than this.
_SLIGHTLY, _CLEARLY = 1.25, 4
_COMMONEST = 20
_FEWEST_WORDS = 4
_LEAST_TYPICAL, _MOST_FOREIGN = 0.6, 0.1


@dataclass(frozen=True)
class Contrast:
    """The source has the `typical` words more often, and `ours` far more often; the target, `theirs`.

    `differ` is false for two texts of one language.
    """

    typical: frozenset[str]
    ours: frozenset[str]
    theirs: frozenset[str]
    differ: bool

    @classmethod
    def of(cls, source: Sequence[str], target: Sequence[str]) -> "Contrast":
        left, right = _counts(source), _counts(target)
        scale = left.total() / max(right.total(), 1)
        typical = frozenset(word for word, count in left.items() if count > _SLIGHTLY * scale * right[word])
        return cls(
            typical,
            frozenset(word for word in typical if left[word] > _CLEARLY * scale * right[word]),
            # Less one, since a passage of the target must not vouch for itself.
            frozenset(word for word, count in right.items() if scale * (count - 1) > _CLEARLY * left[word]),
            2 * sum(word in typical for word, _ in left.most_common(_COMMONEST)) > _COMMONEST,
        )

    def is_untranslated(self, paragraph: str) -> bool:
        """Whether a paragraph of the target is in the source's language. In doubt, it is not."""
        words = _WORD.findall(paragraph.lower())
        if not self.differ or not words or _share(words, self.theirs) > _MOST_FOREIGN:
            return False
        if len(words) < _FEWEST_WORDS:  # A name or a loan word is about as common in both texts.
            return self.ours.issuperset(words)
        return _share(words, self.typical) >= _LEAST_TYPICAL

    def leaning(self, paragraphs: Sequence[str]) -> float:
        """From 1 for a text all in the source's own words, to -1 for one in the target's."""
        words = list(_counts(paragraphs).elements())
        return _share(words, self.ours) - _share(words, self.theirs)


def _counts(paragraphs: Sequence[str]) -> Counter[str]:
    """A long text is sampled by its wording, so that the order of its paragraphs does not matter."""
    step = len(paragraphs) // _SAMPLE + 1
    sample = (text for text in paragraphs if crc32(text.encode(errors="replace")) % step == 0)
    return Counter(_WORD.findall("\n".join(sample).lower()))


def _share(words: Sequence[str], among: frozenset[str]) -> float:
    return sum(map(among.__contains__, words)) / max(len(words), 1)
