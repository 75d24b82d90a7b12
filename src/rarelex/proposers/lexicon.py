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
KNOWN = 1.0
RESPELT = 0.15
COPY = 0.08
ATTESTED = 2.0


@dataclass(frozen=True, eq=False)
class Lexicon:
    space: Space
    known: Dictionary
    transducer: Transducer

    def translate(self, words: Iterable[str]) -> dict[str, dict[str, float]]:
        """Each word's likely translations, with rough probabilities, best first."""
        distinct = list(dict.fromkeys(words))
        neighbours = self.space.nearest(self.space.source_vectors(distinct, compose=False), DEPTH)
        respellings = self.transducer.respell(distinct)
        return dict(zip(distinct, map(self._weigh, distinct, neighbours, respellings), strict=True))

    def _weigh(
        self, word: str, neighbours: dict[str, float], respellings: dict[str, float]
    ) -> dict[str, float]:
        spelt = next(iter(respellings), word)
        near = {
            w: score + SPELLING * Indel.normalized_similarity(spelt, w) for w, score in neighbours.items()
        }
        known = self.known.answers.get(word, ())
        attested = self.space.target.vocabulary.rows
        spellings = {w: score + ATTESTED * (w in attested) for w, score in respellings.items()}
        chances = {word: COPY}
        for share, scores in (
            (1.0, softmax(near, TEMPERATURE)),
            (KNOWN, softmax(dict.fromkeys(known, 0.0), 1)),
            (RESPELT if near else 1.0, softmax(best(spellings, 4), 1)),
        ):
            for target, chance in scores.items():
                chances[target] = chances.get(target, 0) + share * chance
        total = sum(chances.values())
        return {target: chance / total for target, chance in best(chances, DEPTH).items()}


def softmax(scores: dict[str, float], temperature: float) -> dict[str, float]:
    top = max(scores.values(), default=0)
    odds = {word: math.exp((score - top) / temperature) for word, score in scores.items()}
    total = sum(odds.values())
    return {word: value / total for word, value in odds.items()}


def best(scores: dict[str, float], count: int) -> dict[str, float]:
    return {word: scores[word] for word in sorted(scores, key=scores.__getitem__, reverse=True)[:count]}
