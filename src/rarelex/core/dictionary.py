"""Pairs of words that translate each other."""

from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np

from rarelex.core.arrays import Ints
from rarelex.core.vocabulary import Vocabulary, fold, fold_all


@dataclass(frozen=True)
class Dictionary:
    """Pairs as the user spelt them, in order: `sources[i]` may be translated as `targets[i]`."""

    sources: Sequence[str] = ()
    targets: Sequence[str] = ()

    @classmethod
    def of(cls, pairs: Iterable[tuple[str, str]]) -> "Dictionary":
        """Of pairs that fold alike, the first is kept."""
        distinct: dict[tuple[str, str], tuple[str, str]] = {}
        for source, target in pairs:
            distinct.setdefault((fold(source), fold(target)), (source, target))
        return cls([source for source, _ in distinct.values()], [target for _, target in distinct.values()])

    @classmethod
    def joined(cls, *dictionaries: "Dictionary") -> "Dictionary":
        """Folded in bulk, since the first lookup in a loaded model waits for it."""
        sources = [source for each in dictionaries for source in each.sources]
        targets = [target for each in dictionaries for target in each.targets]
        keys = list(zip(fold_all(sources), fold_all(targets), strict=True))
        kept = sorted(dict(zip(reversed(keys), reversed(range(len(keys))), strict=True)).values())
        return cls([sources[index] for index in kept], [targets[index] for index in kept])

    @cached_property
    def answers(self) -> dict[str, list[str]]:
        """Each folded source word's folded translations."""
        answers: dict[str, list[str]] = {}
        for source, target in zip(fold_all(self.sources), fold_all(self.targets), strict=True):
            answers.setdefault(source, []).append(target)
        return answers

    def rows(self, source: Vocabulary, target: Vocabulary) -> Ints:
        """(pairs, 2): the source and target row of every pair that has both."""
        rows = np.stack([source.find(map(fold, self.sources)), target.find(map(fold, self.targets))], axis=1)
        found: Ints = rows[(rows >= 0).all(axis=1)]
        return found

    def only(self, keys: Container[str]) -> "Dictionary":
        """The pairs whose folded source word is among `keys`."""
        return self._where([source in keys for source in fold_all(self.sources)])

    def without(self, keys: Container[str]) -> "Dictionary":
        return self._where([source not in keys for source in fold_all(self.sources)])

    def minus(self, other: "Dictionary") -> "Dictionary":
        """The pairs that `other` does not have."""
        return Dictionary.of((s, t) for s, t in self if fold(t) not in other.answers.get(fold(s), ()))

    def swapped(self) -> "Dictionary":
        return Dictionary(self.targets, self.sources)

    def _where(self, kept: Sequence[bool]) -> "Dictionary":
        return Dictionary(list(compress(self.sources, kept)), list(compress(self.targets, kept)))

    def __add__(self, other: "Dictionary") -> "Dictionary":
        return Dictionary.joined(self, other)

    def __iter__(self) -> Iterator[tuple[str, str]]:
        return zip(self.sources, self.targets, strict=True)

    def __len__(self) -> int:
        return len(self.sources)
