"""Which changes of affix in one language go with which in the other."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from rarelex.core import Floats, Vocabulary
from rarelex.core.chances import Chances
from rarelex.proposers.parts.changes import (
    LONGEST_END,
    LONGEST_START,
    SHORTEST_STEM,
    Change,
    change_between,
    changed,
    related,
)

# Letters at the end of a translation that decide how it changes.
_CONTEXT = 3
# How many examples a context needs to outweigh the shorter ones.
_TRUST = 4
_CHANGES = 8
_CUTS = [(0, end) for end in range(LONGEST_END + 1)] + [(start, 0) for start in range(1, LONGEST_START + 1)]


class Base(NamedTuple):
    """A word that another may be made from."""

    word: str
    change: Change
    weight: float


@dataclass(frozen=True, eq=False)
class Affixes:
    """Rules such as: where the source adds "ness", a translation that ends in "ig" adds "keit".

    Each of `rules` joins by tabs a source change, an ending of the base's translation, and a target change.
    """

    rules: Sequence[str]
    counts: Floats

    @classmethod
    def fit(cls, answers: Mapping[str, Sequence[str]]) -> "Affixes":
        return cls.of(
            # Two names that are both copied say nothing about affixes.
            (change, known, [target for target in answers[word] if target != word or known != base])
            for base, word in related(answers)
            if (change := change_between(base, word))
            for known in answers[base]
        )

    @classmethod
    def of(cls, examples: Iterable[tuple[Change, str, Sequence[str]]]) -> "Affixes":
        """An example is a change of the source, a target word, and what that word may become."""
        counts: dict[tuple[Change, str, Change], float] = defaultdict(float)
        for source_change, known, targets in examples:
            changes = [change for target in targets if (change := change_between(known, target))]
            for change in changes:
                counts[source_change, known[-_CONTEXT:], change] += 1 / len(changes)
        for (source_change, ending, change), count in list(counts.items()):
            for cut in range(1, _CONTEXT + 1):
                counts[source_change, ending[cut:], change] += count
        rules = {"\t".join([*s, ending, *t]): count for (s, ending, t), count in counts.items() if count > 1}
        kept = [rule for rule in rules if rule.count("\t") == 8]
        return cls(kept, np.array([rules[rule] for rule in kept], np.float32))

    def bases(self, words: Sequence[str], vocabulary: Vocabulary, count: int) -> list[list[Base]]:
        """Each word's likeliest: those with a well-attested change, a long stem and a high frequency."""
        guesses = list(map(self._possible_bases, words))
        ranks = vocabulary.among(base for each in guesses for base, _, _ in each)
        known = (
            (Base(base, change, w / (1 + ranks[base] / 30_000)) for base, change, w in each if base in ranks)
            for each in guesses
        )
        return [sorted(each, key=lambda base: -base.weight)[:count] for each in known]

    def _possible_bases(self, word: str) -> list[tuple[str, Change, float]]:
        found = []
        for start, end in _CUTS:
            if len(word) - start - end >= SHORTEST_STEM:
                stem = word[start : len(word) - end]
                for change, seen in self._source_changes.get((word[:start], word[len(word) - end :]), ()):
                    weight = seen / (seen + 10) * len(stem) / len(word)
                    found.append((change[0] + stem + change[1], change, weight))
        return found

    def forms(self, source_change: Change, known: str) -> Chances:
        """What `known`, a translation of the base, may become."""
        key = source_change, known[-_CONTEXT:]
        if key not in self._likeliest:
            self._likeliest[key] = self._interpolated(*key)
        return {form: chance for change, chance in self._likeliest[key] if (form := changed(known, change))}

    def _interpolated(self, source_change: Change, ending: str) -> list[tuple[Change, float]]:
        chances: dict[Change, float] = defaultdict(float)
        left = 1.0
        for cut in range(len(ending) + 1):
            seen = self._table.get((source_change, ending[cut:]), ())
            seen = [(change, count) for change, count in seen if ending.endswith(change[1][-_CONTEXT:])]
            total = sum(map(itemgetter(1), seen)) + _TRUST
            for change, count in seen:
                chances[change] += left * count / total
            left *= _TRUST / total
        return sorted(chances.items(), key=itemgetter(1), reverse=True)[:_CHANGES]

    @cached_property
    def _likeliest(self) -> dict[tuple[Change, str], list[tuple[Change, float]]]:
        return {}

    @cached_property
    def _table(self) -> Mapping[tuple[Change, str], Sequence[tuple[Change, float]]]:
        table = defaultdict(list)
        for rule, count in zip(self.rules, self.counts.tolist(), strict=True):
            a, b, c, d, ending, e, f, g, h = rule.split("\t")
            table[(a, b, c, d), ending].append(((e, f, g, h), count))
        return table

    @cached_property
    def _source_changes(self) -> dict[tuple[str, str], list[tuple[Change, float]]]:
        """By the start and the end that they leave, with how often they were seen."""
        changes = defaultdict(list)
        for (change, ending), targets in self._table.items():
            if not ending and (seen := sum(map(itemgetter(1), targets))) >= _TRUST:
                changes[change[2:]].append((change, seen))
        return changes
