"""Quick translations of the parts and relatives of a query."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

from rapidfuzz.distance import Indel

from rarelex.core import Dictionary, Supervision
from rarelex.core.chances import Chances, best, softmax
from rarelex.core.parts import Part
from rarelex.mapping.space import Space
from rarelex.proposers.proposer import LanguagePair
from rarelex.proposers.spelling.transducer import Transducer

DEPTH = 10
TEMPERATURE = 0.05
SPELLING = 0.2
COPY = 0.05


@dataclass(frozen=True, eq=False)
class Lexicon(Part):
    key: ClassVar[str] = "lexicon"
    space: Space
    known: Dictionary
    transducer: Transducer

    @classmethod
    def of(cls, pair: LanguagePair, supervision: Supervision) -> "Lexicon":
        return cls(pair.space, supervision.known, Transducer.of(supervision))

    def translate(self, words: Iterable[str]) -> dict[str, Chances]:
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

    def _blend(self, word: str, chances: Chances) -> Chances:
        """The user's translations weigh as much as the guessed ones, and the word itself has a chance."""
        known = self.known.answers.get(word, ())
        for target in known:
            chances[target] = chances.get(target, 0) + 1 / len(known)
        chances[word] = chances.get(word, 0) + COPY
        total = sum(chances.values())
        return {target: chance / total for target, chance in best(chances, DEPTH).items()}


def _by_meaning(word: str, neighbours: dict[str, float]) -> Chances:
    alike = Indel.normalized_similarity
    return softmax({w: score + SPELLING * alike(word, w) for w, score in neighbours.items()}, TEMPERATURE)
