"""Quick translations of the parts and relatives of a query."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from rapidfuzz.distance import Indel

from rarelex.data import Dictionary
from rarelex.proposers.space import Space
from rarelex.proposers.transducer import Transducer

DEPTH = 10
TEMPERATURE = 0.05
SPELLING = 0.2
KNOWN = 0.5


@dataclass(frozen=True, eq=False)
class Lexicon:
    space: Space
    known: Dictionary
    transducer: Transducer

    def translate(self, words: Iterable[str]) -> dict[str, dict[str, float]]:
        """Each word's likely translations, with rough probabilities, best first."""
        distinct = list(dict.fromkeys(words))
        neighbours = self.space.nearest(self.space.source_vectors(distinct, compose=False), DEPTH)
        return {word: self._weigh(word, near) for word, near in zip(distinct, neighbours, strict=True)}

    def _weigh(self, word: str, neighbours: dict[str, float]) -> dict[str, float]:
        odds = {
            target: math.exp((score + SPELLING * Indel.normalized_similarity(word, target)) / TEMPERATURE)
            for target, score in neighbours.items()
        }
        total = sum(odds.values())
        known = self.known.answers.get(word, ())
        chances = {target: (1 - KNOWN * bool(known)) * value / total for target, value in odds.items()}
        for target in known:
            chances[target] = chances.get(target, 0) + KNOWN / len(known)
        chances[word] = chances.get(word, 0) + (0.02 if neighbours else 1)
        return best(chances, DEPTH)


def best(scores: dict[str, float], count: int) -> dict[str, float]:
    return {word: scores[word] for word in sorted(scores, key=scores.__getitem__, reverse=True)[:count]}
