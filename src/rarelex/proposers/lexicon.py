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
COPY = 0.05


@dataclass(frozen=True, eq=False)
class Lexicon:
    space: Space
    known: Dictionary
    transducer: Transducer

    def translate(self, words: Iterable[str]) -> dict[str, dict[str, float]]:
        """Each word's likely translations, with rough probabilities, best first."""
        distinct = list(dict.fromkeys(words))
        neighbours = self.space.nearest(self.space.source_vectors(distinct, compose=False), DEPTH)
        unseen = [word for word, near in zip(distinct, neighbours, strict=True) if not near]
        respellings = dict(zip(unseen, self.transducer.respell(unseen), strict=True))
        return {
            word: self._blend(
                word, _by_meaning(word, near) if near else softmax(best(respellings[word], 4), 1)
            )
            for word, near in zip(distinct, neighbours, strict=True)
        }

    def _blend(self, word: str, chances: dict[str, float]) -> dict[str, float]:
        """The user's translations weigh as much as the guessed ones, and the word itself has a chance."""
        known = self.known.answers.get(word, ())
        for target in known:
            chances[target] = chances.get(target, 0) + 1 / len(known)
        chances[word] = chances.get(word, 0) + COPY
        total = sum(chances.values())
        return {target: chance / total for target, chance in best(chances, DEPTH).items()}


def _by_meaning(word: str, neighbours: dict[str, float]) -> dict[str, float]:
    alike = Indel.normalized_similarity
    return softmax({w: score + SPELLING * alike(word, w) for w, score in neighbours.items()}, TEMPERATURE)


def softmax(scores: dict[str, float], temperature: float) -> dict[str, float]:
    top = max(scores.values(), default=0)
    odds = {word: math.exp((score - top) / temperature) for word, score in scores.items()}
    total = sum(odds.values())
    return {word: value / total for word, value in odds.items()}


def best(scores: dict[str, float], count: int) -> dict[str, float]:
    return {word: scores[word] for word in sorted(scores, key=scores.__getitem__, reverse=True)[:count]}
