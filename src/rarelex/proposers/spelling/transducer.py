"""Respelling by a joint n-gram model of letters and what they become (Bisani and Ney 2008)."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import ClassVar
from weakref import WeakKeyDictionary

import numpy as np

from rarelex.core import Floats, Ints, Supervision
from rarelex.core.parts import Part
from rarelex.proposers.spelling.letter_rules import END, SHORTEST_WORD, letter_rules
from rarelex.proposers.spelling.ngrams import BOUNDARY, Ngrams

ORDER = 5
BEAM = 10
CHOICES = 24
_FALLBACKS = 3
_HOPELESS = 8.0


@dataclass(frozen=True, eq=False)
class Transducer(Part):
    """Rule i is the model's symbol i + 1.

    Row c of `choices` has the symbols worth trying in `contexts[c]`, padded with BOUNDARY. A context is a
    letter, or a letter and the next; the empty one is for letters that no rule knows, which stay as they are.
    """

    key: ClassVar[str] = "transducer"
    rules: Sequence[str]
    model: Ngrams
    contexts: Sequence[str]
    choices: Ints

    @classmethod
    def fit(cls, pairs: Sequence[tuple[str, str]]) -> "Transducer":
        aligned = letter_rules(pairs) or [[END]]
        stream = list(chain.from_iterable(aligned))
        symbol = {rule: number for number, rule in enumerate(dict.fromkeys(stream), 1)}
        symbols = [symbol[rule] for rule in stream]
        contexts = chain.from_iterable(
            _contexts("".join(rule[0] for rule in rules[:-1])) for rules in aligned
        )
        commonest = defaultdict(list, {"": [len(symbol) + 1]})
        for keys in (rule[0] for rule in stream), contexts:
            for (context, number), _ in Counter(zip(keys, symbols, strict=True)).most_common():
                commonest[context].append(number)
        choices = np.full((len(commonest), CHOICES), BOUNDARY, np.int32)
        for row, (context, numbers) in zip(choices, commonest.items(), strict=True):
            kept = list(dict.fromkeys(commonest[context[:1]][:_FALLBACKS] + numbers))[:CHOICES]
            row[: len(kept)] = kept
        model = Ngrams.fit(np.array(symbols), np.array(list(map(len, aligned))), ORDER)
        return cls(list(symbol), model, list(commonest), choices)

    @classmethod
    def of(cls, supervision: Supervision) -> "Transducer":
        """Several proposers use it, so it is fitted once."""
        if supervision not in _FITTED:
            _FITTED[supervision] = cls.fit(pairs_in(supervision.examples))
        return _FITTED[supervision]

    def respell(self, words: Sequence[str]) -> list[dict[str, float]]:
        """For each word, its likeliest respellings and their log-probabilities, best first."""
        replacements = ["", *(rule[1:] for rule in self.rules), None]
        respellings: list[dict[str, float]] = [{} for _ in words]
        for owner, score, path in self._search(words):
            steps = zip(map(replacements.__getitem__, path), words[owner] + END, strict=True)
            if word := "".join([letter if new is None else new for new, letter in steps]).strip():
                respellings[owner].setdefault(word, score)
        return list(map(self._plausible, words, respellings))

    def _plausible(self, word: str, respellings: dict[str, float]) -> dict[str, float]:
        """A number, a code or a word in an unknown script may change its punctuation, but not its letters."""
        if sum(letter in self._rows for letter in _letters(word)) >= SHORTEST_WORD:
            return respellings
        return {spelt: score for spelt, score in respellings.items() if _letters(spelt) == _letters(word)}

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {context: row for row, context in enumerate(self.contexts)}

    def _search(self, words: Sequence[str]) -> Iterator[tuple[int, float, list[int]]]:
        """A beam search over all words at once. Gives each finished path's word, score and symbols."""
        row = self._rows.get
        rows = np.array([row(c) or row(c[0], 0) for word in words for c in _contexts(word)], np.int64)
        lengths = np.array([len(word) + 1 for word in words], np.int64)
        starts = np.cumsum(lengths) - lengths
        owner, score, states = np.arange(len(words)), np.zeros(len(words)), self.model.start(len(words))
        paths = np.empty((len(words), 0), np.int32)
        while len(owner):
            options = self.choices[rows[starts[owner] + paths.shape[1]]]
            parent, column = np.nonzero(options != BOUNDARY)
            symbols = options[parent, column]
            chance, states = self.model.step(states[parent], symbols)
            owner, score = owner[parent], score[parent] + chance
            kept = _beam(owner, score)
            owner, score, states = owner[kept], score[kept], states[kept]
            paths = np.column_stack([paths[parent[kept]], symbols[kept]])
            done = lengths[owner] == paths.shape[1]
            yield from zip(owner[done].tolist(), score[done].tolist(), paths[done].tolist(), strict=True)
            owner, score, states, paths = owner[~done], score[~done], states[~done], paths[~done]


_FITTED: WeakKeyDictionary[Supervision, Transducer] = WeakKeyDictionary()


def pairs_in(answers: Mapping[str, Sequence[str]]) -> list[tuple[str, str]]:
    return [(source, target) for source, targets in answers.items() for target in targets]


def _letters(word: str) -> str:
    return "".join(filter(str.isalpha, word))


def _contexts(word: str) -> list[str]:
    """Each letter with the next, and END with the last."""
    padded = word + END + word[-1:]
    return [padded[at : at + 2] for at in range(len(word) + 1)]


def _beam(owner: Ints, score: Floats) -> Ints:
    """The best hypotheses of each owner, by owner and then by score. `owner` ascends."""
    starts = np.flatnonzero(np.diff(owner, prepend=-1))
    best = np.repeat(np.maximum.reduceat(score, starts), np.diff(starts, append=len(owner)))
    hopeful = np.flatnonzero(score > best - _HOPELESS)
    order = hopeful[np.lexsort((-score[hopeful], owner[hopeful]))]
    kept: Ints = order[np.arange(len(order)) - np.searchsorted(owner[order], owner[order]) < BEAM]
    return kept
