"""Respelling by a joint n-gram model of letters and what they become (Bisani and Ney 2008)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from rapidfuzz.distance import Indel, Levenshtein

from rarelex.data import Ints
from rarelex.proposers.ngrams import BOUNDARY, Ngrams

ORDER = 5
ALIKE = 0.6
BEAM = 16
CHOICES = 12
_LONGEST_CHUNK = 5
_HOPELESS = 9.0
# Follows every word, so that an added ending has a letter to come from.
_END = "\x03"


@dataclass(frozen=True, eq=False)
class Transducer:
    """Each of `rules` is a source letter followed by its replacement. Rule i is the model's symbol i + 1."""

    rules: Sequence[str]
    model: Ngrams

    @classmethod
    def fit(cls, pairs: Sequence[tuple[str, str]]) -> "Transducer":
        """From those of the folded pairs that look alike, as they are or once transliterated."""
        letters = _letter_map(pairs)
        aligned = [rules for source, target in pairs if (rules := _align(source, target, letters))] or [
            [_END]
        ]
        counts = Counter(chain.from_iterable(aligned))
        symbol = {rule: number for number, (rule, _) in enumerate(counts.most_common(), 1)}
        symbols = np.array([symbol[rule] for rule in chain.from_iterable(aligned)])
        return cls(list(symbol), Ngrams.fit(symbols, np.array([len(rules) for rules in aligned]), ORDER))

    def respell(self, words: Sequence[str]) -> list[dict[str, float]]:
        """For each word, its likeliest respellings and their log-probabilities, best first."""
        owners, scores, paths = self._search(words)
        chunks = ["", *(rule[1:] for rule in self.rules)]
        respellings: list[dict[str, float]] = [{} for _ in words]
        for owner, score, path in zip(owners, scores, paths, strict=True):
            # A letter that no rule knows stays as it is.
            spelt = [
                chunks[s] if s < len(chunks) else c for s, c in zip(path, words[owner] + _END, strict=True)
            ]
            if word := "".join(spelt).strip():
                respellings[owner].setdefault(word, score)
        return respellings

    @cached_property
    def _choices(self) -> tuple[dict[str, int], Ints]:
        """Each letter's row in a table of its commonest rules, padded with -1. Row 0 is for the rest."""
        by_letter: dict[str, list[int]] = {"": [len(self.rules) + 1]}
        for number, rule in enumerate(self.rules, 1):
            by_letter.setdefault(rule[0], []).append(number)
        width = 3 * CHOICES
        table = np.full((len(by_letter), width), -1)
        for row, (letter, numbers) in zip(table, by_letter.items(), strict=True):
            kept = numbers[: width if letter == _END else CHOICES]
            row[: len(kept)] = kept
        return {letter: row for row, letter in enumerate(by_letter)}, table

    def _search(self, words: Sequence[str]) -> tuple[list[int], list[float], list[list[int]]]:
        """A beam search over all words at once. Gives each finished path's word, score and symbols."""
        row_of, choices = self._choices
        lengths = np.array([len(word) + 1 for word in words], np.int64)
        letters = np.array([row_of.get(c, 0) for word in words for c in word + _END], np.int64)
        starts = np.cumsum(lengths) - lengths
        owner, score, states = np.arange(len(words)), np.zeros(len(words)), self.model.start(len(words))
        paths = np.empty((len(words), 0), np.int32)
        finished: tuple[list[int], list[float], list[list[int]]] = [], [], []
        while len(owner):
            options = choices[letters[starts[owner] + paths.shape[1]]]
            parent, column = np.nonzero(options > BOUNDARY)
            symbols = options[parent, column]
            chance, states = self.model.step(states[parent], symbols)
            owner, score = owner[parent], score[parent] + chance
            kept = _beam(owner, score)
            owner, score, states = owner[kept], score[kept], states[kept]
            paths = np.column_stack([paths[parent[kept]], symbols[kept]])
            done = lengths[owner] == paths.shape[1]
            for results, values in zip(finished, (owner, score, paths), strict=True):
                results.extend(values[done].tolist())
            owner, score, states, paths = owner[~done], score[~done], states[~done], paths[~done]
        return finished


def _beam(owner: Ints, score: np.ndarray) -> Ints:
    """The best hypotheses of each owner, by owner and then by score. `owner` ascends."""
    starts = np.flatnonzero(np.diff(owner, prepend=-1))
    best = np.repeat(np.maximum.reduceat(score, starts), np.diff(starts, append=len(owner)))
    hopeful = np.flatnonzero(score > best - _HOPELESS)
    order = hopeful[np.lexsort((-score[hopeful], owner[hopeful]))]
    kept: Ints = order[np.arange(len(order)) - np.searchsorted(owner[order], owner[order]) < BEAM]
    return kept


def _letter_map(pairs: Sequence[tuple[str, str]]) -> dict[int, str]:
    """For each source letter, the target letter that goes with it most (by Dice) near the start of a pair."""
    together = Counter(chain.from_iterable(zip(s[:4], t, strict=False) for s, t in pairs if s != t))
    sources: Counter[str] = Counter()
    targets: Counter[str] = Counter()
    for (source, target), count in together.items():
        sources[source] += count
        targets[target] += count
    by_dice = sorted(together, key=lambda pair: together[pair] / (sources[pair[0]] + targets[pair[1]]))
    return {ord(source): target for source, target in by_dice}


def _align(source: str, target: str, letters: dict[int, str]) -> list[str] | None:
    """A rule for each source letter, or None if the words do not look alike."""
    alike, seen = max(
        (Indel.normalized_similarity(s, target), s) for s in (source, source.translate(letters))
    )
    if alike < ALIKE or len(source) < 3:
        return None
    chunks = [""] * (len(source) + 1)
    for tag, start, stop, first, last in Levenshtein.opcodes(seen, target).as_list():
        if tag == "insert":
            chunks[start] += target[first:last]
        elif tag != "delete":
            for position, letter in zip(range(start, stop), target[first:last], strict=True):
                chunks[position] += letter
    if max(map(len, chunks)) > _LONGEST_CHUNK:
        return None
    return [letter + chunk for letter, chunk in zip(source + _END, chunks, strict=True)]
