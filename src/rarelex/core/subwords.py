"""fastText's character n-gram vectors (Bojanowski et al. 2017)."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rarelex.core.arrays import Floats, Ints

_FNV_BASIS, _FNV_PRIME = np.uint32(2166136261), np.uint32(16777619)


class Typed(str):
    """A folded word that remembers its `spelling`, for the one reader that needs the capitals: `Subwords`."""

    spelling: str

    @classmethod
    def of(cls, key: str, spelling: str) -> "Typed":
        typed = cls(key)
        typed.spelling = unicodedata.normalize("NFC", spelling.strip())
        return typed


@dataclass(frozen=True, eq=False)
class Subwords:
    """`buckets` is (hash buckets, dimension); n-grams have `shortest` to `longest` characters.

    A `cased` model learned its n-grams from text with capitals, so Haus and haus share few of them.
    """

    buckets: Floats
    shortest: int
    longest: int
    cased: bool = False

    def vectors(self, words: Sequence[str]) -> Floats:
        """The mean of each word's n-gram vectors, (words, dimension); zero for a word with none."""
        if self.cased:
            words = [word.spelling if isinstance(word, Typed) else word for word in words]
        sums, terms = self.sums([word.encode(errors="replace") for word in words])
        means: Floats = sums / np.maximum(terms, 1)
        return means

    def sums(self, words: Sequence[bytes]) -> tuple[Floats, Floats]:
        """The sum of each UTF-8 word's n-gram vectors, (words, dimension), and their number, (words, 1)."""
        owners, hashes = self.ngrams(words)
        rows = hashes[np.argsort(owners, kind="stable")] % len(self.buckets)
        terms = np.bincount(owners, minlength=len(words))
        # With the longest words first, those that have a k-th n-gram are a slice, which adds in place.
        order = np.argsort(-terms)
        firsts = (np.cumsum(terms) - terms)[order]
        sums = np.zeros((len(words), self.buckets.shape[1]), np.float32)
        for k, size in enumerate(len(words) - np.cumsum(np.bincount(terms))[:-1]):
            sums[:size] += self.buckets[rows[firsts[:size] + k]]
        return sums[np.argsort(order)], terms[:, None].astype(np.float32)

    def ngrams(self, words: Sequence[bytes]) -> tuple[Ints, Ints]:
        """The word and the FNV-1a hash of every n-gram of "<word>". fastText sign-extends each byte."""
        text = np.frombuffer(b"".join(b"<" + word + b">" for word in words), np.int8)
        ends = np.cumsum([len(word) + 2 for word in words], dtype=np.int64)
        starts_character = np.append(text.view(np.uint8) & 0xC0 != 0x80, True)
        at = np.flatnonzero(starts_character[:-1])
        owner = np.searchsorted(ends, at, side="right")
        is_bracket = (np.diff(owner, prepend=-1) > 0) | (at == ends[owner] - 1)
        value = np.full(len(at), _FNV_BASIS)
        owners, hashes = [owner[:0]], [value[:0]]
        for length in range(1, self.longest + 1):
            growing = np.flatnonzero(at < ends[owner])
            at, owner, value = at[growing], owner[growing], value[growing]
            growing = np.arange(len(at))
            while len(growing):
                value[growing] = (value[growing] ^ text[at[growing]].astype(np.uint32)) * _FNV_PRIME
                at[growing] += 1
                growing = growing[~starts_character[at[growing]]]
            if length >= self.shortest:
                counted = ~is_bracket if length == 1 else slice(None)
                owners.append(owner[counted])
                hashes.append(value[counted])
        return np.concatenate(owners), np.concatenate(hashes)
