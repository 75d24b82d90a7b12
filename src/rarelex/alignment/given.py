"""The alignment that a bilingual file gives, as pairs of sentences of the two corpora."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from rarelex.alignment.matching import LONGEST_SENTENCE
from rarelex.alignment.pieces import Pieces
from rarelex.core import Corpus, Floats, Ints
from rarelex.language import Language

_LEAST_OVERLAP = 0.25
_MOST_SENTENCES = 10


class GivenPairs(NamedTuple):
    """`pairs` is (matches, 2) sentences, and `trust` from 0 to 1."""

    pairs: Ints = np.zeros((0, 2), np.int64)
    trust: Floats = np.zeros(0, np.float32)

    @classmethod
    def of(cls, segments: Sequence[tuple[str, str]], source: Corpus, target: Corpus) -> "GivenPairs":
        """The corpora must have been made from these segments, among other paragraphs."""
        if not segments:
            return cls()
        numbers = [{_key(text.sentence(at)): at for at in range(len(text))} for text in (source, target)]
        languages = Language(source.language), Language(target.language)
        found: dict[tuple[int, int], float] = {}
        for segment in dict.fromkeys(segments):
            for ours, theirs, trust in _paired(*map(_sentences, segment, languages)):
                if ours in numbers[0] and theirs in numbers[1]:
                    pair = numbers[0][ours], numbers[1][theirs]
                    found[pair] = max(trust, found.get(pair, 0))
        pairs = sorted(found)
        return cls(np.array(pairs, np.int64).reshape(-1, 2), np.array([found[p] for p in pairs], np.float32))

    def within(self, source: Pieces, target: Pieces) -> "GivenPairs":
        """Those that are short enough to align word by word."""
        lengths = (
            np.diff(text.bounds)[side] for text, side in zip((source, target), self.pairs.T, strict=True)
        )
        short = np.maximum(*lengths) <= LONGEST_SENTENCE
        return GivenPairs(self.pairs[short], self.trust[short])

    def beside(self, pairs: Ints, trust: Floats) -> tuple[Ints, Floats]:
        """These, and then the matches that were found."""
        return np.concatenate([self.pairs, pairs]), np.concatenate([self.trust, trust])


NOTHING_GIVEN = GivenPairs()


def _sentences(segment: str, language: Language) -> list[str]:
    return [_key(sentence) for sentence in language.sentences(unicodedata.normalize("NFC", segment))]


def _key(sentence: str) -> str:
    return "".join(sentence.split())


def _paired(ours: list[str], theirs: list[str]) -> Iterator[tuple[str, str, float]]:
    """Where a translator joined or split sentences, those that stand at the same place go together."""
    if len(ours) == len(theirs):
        yield from ((one, other, 1.0) for one, other in zip(ours, theirs, strict=True))
        return
    if max(len(ours), len(theirs)) > _MOST_SENTENCES:  # Places say too little then: leave them to be matched.
        return
    others = list(zip(theirs, _stretches(theirs), strict=True))
    for one, (start, stop) in zip(ours, _stretches(ours), strict=True):
        for other, (first, last) in others:
            shared = min(stop, last) - max(start, first)
            if shared > 0 and (overlap := shared / max(stop - start, last - first)) >= _LEAST_OVERLAP:
                yield one, other, overlap


def _stretches(sentences: list[str]) -> Iterable[tuple[float, float]]:
    """Where each sentence starts and ends, from 0 to 1."""
    ends = list(accumulate(map(len, sentences), initial=0))
    return pairwise(end / max(ends[-1], 1) for end in ends)
