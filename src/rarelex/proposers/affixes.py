"""Changes at the ends of words, and which changes in one language go with which in the other."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from rapidfuzz.distance import Prefix

from rarelex.data import Floats, Vocabulary

# The start and the end of one word, and what another has in their place.
Change = tuple[str, str, str, str]

SHORTEST_STEM = 3
LONGEST_START = 5
LONGEST_END = 7
CONTEXT = 3
_FAMILY = 8


def change_between(base: str, word: str) -> Change | None:
    """What turns `base` into `word`, if they share a stem."""
    cuts = [(0, 0)]
    if not word.startswith(base[:SHORTEST_STEM]):
        reach = LONGEST_START + SHORTEST_STEM + 1
        cuts = [
            (0, word.find(base[: SHORTEST_STEM + 1], 1, reach)),
            (base.find(word[: SHORTEST_STEM + 1], 1, reach), 0),
        ]
    for old, new in cuts:
        if min(old, new) >= 0:
            stem = Prefix.similarity(base[old:], word[new:])
            ends = base[old + stem :], word[new + stem :]
            if stem >= SHORTEST_STEM and max(map(len, ends)) <= LONGEST_END:
                return base[:old], ends[0], word[:new], ends[1]
    return None


@dataclass(frozen=True, eq=False)
class Affixes:
    """Rules such as: a source word that adds "ness" has a translation that, ending in "ig", adds "keit".

    Each of `rules` joins by tabs a source change, an ending of the base's translation, and a target change.
    """

    rules: Sequence[str]
    counts: Floats

    @classmethod
    def fit(cls, answers: Mapping[str, Sequence[str]]) -> "Affixes":
        counts: Counter[tuple[str, ...]] = Counter()
        for base, word in _related(answers):
            if (source_change := change_between(base, word)) is None:
                continue
            for known in answers[base]:
                changes = [
                    c for t in answers[word] if (known, t) != (base, word) and (c := change_between(known, t))
                ]
                for change in changes:
                    for length in range(CONTEXT + 1):
                        counts[*source_change, known[len(known) - length :], *change] += 1 / len(changes)
        kept = {
            "\t".join(rule): count
            for rule, count in counts.items()
            if count > 1 and "\t" not in "".join(rule)
        }
        return cls(list(kept), np.array(list(kept.values()), np.float32))

    def bases(self, word: str, vocabulary: Vocabulary, count: int) -> list[tuple[str, Change, float]]:
        """The likeliest words that `word` is made from, with the change and a weight."""
        found = []
        cuts = [(0, end) for end in range(LONGEST_END + 1)] + [
            (start, 0) for start in range(1, LONGEST_START + 1)
        ]
        for start, end in cuts:
            stem = word[start : len(word) - end]
            if len(stem) >= SHORTEST_STEM:
                for change, seen in self._changes.get((word[:start], word[len(word) - end :]), ()):
                    if (rank := vocabulary.rows.get(base := change[0] + stem + change[1])) is not None:
                        weight = seen / (seen + 10) * len(stem) / len(word) / (1 + rank / 30_000)
                        found.append((base, change, weight))
        return sorted(found, key=lambda entry: -entry[2])[:count]

    def forms(self, source_change: Change, known: str) -> dict[str, float]:
        """What `known`, a translation of the base, may become, with probabilities."""
        return {
            new_start + known[len(start) : len(known) - len(end)] + new_end: chance
            for (start, end, new_start, new_end), chance in self._chances(source_change, known[-CONTEXT:])
            if known.startswith(start)
            and known.endswith(end)
            and len(known) - len(start + end) >= SHORTEST_STEM
        }

    def _chances(self, source_change: Change, ending: str) -> list[tuple[Change, float]]:
        if (cached := self._cache.get((source_change, ending))) is None:
            chances: dict[Change, float] = {}
            left = 1.0
            for cut in range(len(ending) + 1):
                seen = self._table.get((source_change, ending[cut:]), {})
                seen = {c: n for c, n in seen.items() if ending.endswith(c[1][-CONTEXT:])}
                total = sum(seen.values()) + 4
                for change, count in seen.items():
                    chances[change] = chances.get(change, 0) + left * count / total
                left *= 4 / total
            cached = self._cache[source_change, ending] = sorted(chances.items(), key=lambda c: -c[1])[:8]
        return cached

    @cached_property
    def _cache(self) -> dict[tuple[Change, str], list[tuple[Change, float]]]:
        return {}

    @cached_property
    def _table(self) -> dict[tuple[Change, str], dict[Change, float]]:
        table: dict[tuple[Change, str], dict[Change, float]] = defaultdict(dict)
        for rule, count in zip(self.rules, self.counts.tolist(), strict=True):
            a, b, c, d, ending, e, f, g, h = rule.split("\t")
            table[(a, b, c, d), ending][e, f, g, h] = count
        return table

    @cached_property
    def _changes(self) -> dict[tuple[str, str], list[tuple[Change, float]]]:
        """The source changes by the start and the end that they leave, with how often they were seen."""
        changes = defaultdict(list)
        for (change, ending), targets in self._table.items():
            if not ending:
                changes[change[2:]].append((change, sum(targets.values())))
        return changes


def _related(answers: Mapping[str, object]) -> Iterator[tuple[str, str]]:
    """Source words that begin alike, or of which one ends the other."""
    words = sorted(answers)
    for index, word in enumerate(words):
        for other in words[index + 1 : index + _FAMILY]:
            if Prefix.similarity(word, other) < max(SHORTEST_STEM, min(len(word), len(other)) - 4):
                break
            yield word, other
            yield other, word
        for cut in range(2, min(LONGEST_START + 1, len(word) - SHORTEST_STEM)):
            if word[cut:] in answers:
                yield word[cut:], word
