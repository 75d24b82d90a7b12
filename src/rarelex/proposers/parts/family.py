"""The right stem in another form: the neighbours of a word and its family, with their endings changed."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, Self

import numpy as np

from rarelex.core import Candidates, Columns, Floats, Supervision, unit
from rarelex.core.chances import Chances, best_words, softmax
from rarelex.mapping.space import Space
from rarelex.proposers.evidence import cosines, looked_up
from rarelex.proposers.parts.affixes import Affixes
from rarelex.proposers.parts.changes import Change
from rarelex.proposers.proposer import LanguagePair, Opinion, Proposer

_NEIGHBOURS, _OFFERS, _UNATTESTED = 12, 16, 0.2
_TEMPERATURE = 0.07
_SHORTEST_STEM, _LONGEST_AFFIX, _ENDINGS = 4, 7, 16
_MOST_EXAMPLES, _SAMPLE = 3000, 20_000


@dataclass(frozen=True, eq=False)
class Family(Proposer):
    """A word's family has its stem with one of the source's commonest `endings`, or lacks its first letters.

    `affixes` say how a neighbour's ending changes to make the translation, given how the word itself ends.
    """

    key: ClassVar[str] = "family"
    origin: ClassVar[str] = "vectors"
    space: Space
    endings: Sequence[str]
    affixes: Affixes

    @classmethod
    def fit(cls, pair: LanguagePair, supervision: Supervision) -> list[Self]:
        if not pair.useful_spaces:
            return []
        space, answers = pair.space, supervision.known.answers
        endings = _commonest_endings(space.source.vocabulary.keys[:_SAMPLE])
        # The words that the mapping did not see are most like queries.
        words = list(dict.fromkeys([*supervision.unseen.answers, *reversed(answers)]))[:_MOST_EXAMPLES]
        neighbours = space.nearest(_vectors(space, endings, words), _NEIGHBOURS // 2)
        examples = (
            (key, neighbour, answers[word])
            for word, near in zip(words, neighbours, strict=True)
            for neighbour in near
            for key in _keys(word)
        )
        return [cls(space, endings, Affixes.of(examples))]

    def consult(self, queries: Sequence[str]) -> Opinion:
        vectors = _vectors(self.space, self.endings, queries)
        forms = list(map(self._forms, queries, self.space.nearest(vectors, _NEIGHBOURS)))
        offers = best_words(forms, self.space.target.vocabulary, _OFFERS, _UNATTESTED)
        return Opinion(offers, partial(self._score, vectors, forms))

    def _forms(self, query: str, neighbours: dict[str, float]) -> Chances:
        forms: Chances = {}
        for neighbour, chance in softmax(neighbours, _TEMPERATURE).items():
            forms[neighbour] = forms.get(neighbour, 0) + 0.1 * chance
            for key, weight in zip(_keys(query), (1, 0.5, 0.1), strict=True):
                for form, fit in self.affixes.forms(key, neighbour).items():
                    forms[form] = forms.get(form, 0) + weight * chance * fit
        return forms

    def _score(self, vectors: Floats, forms: Sequence[Chances], table: Candidates) -> Columns:
        return {
            "chance": np.log(looked_up(table, forms) + 1e-4),
            "cosine": cosines(table, self.space, vectors)[0],
        }


def _keys(word: str) -> list[Change]:
    return [("", "", "", word[len(word) - letters :]) for letters in (3, 2, 0)]


def _commonest_endings(words: Sequence[str]) -> list[str]:
    known = set(words)
    added = Counter(w[-cut:] for w in words for cut in range(1, 5) if len(w) - cut > 3 and w[:-cut] in known)
    return ["", *(ending for ending, _ in added.most_common(_ENDINGS))]


def _vectors(space: Space, endings: Sequence[str], words: Sequence[str]) -> Floats:
    """Each word's own vector, which is noisy if it is rare, plus those of its family."""
    families = [_family(word, endings) for word in words]
    rows = space.source.vocabulary.among(member for family in families for member in family)
    vectors = space.source_vectors(words)
    for vector, family in zip(vectors, families, strict=True):
        if known := [member for member in family if member in rows]:
            weights = np.array([family[member] for member in known], np.float32)
            vector += weights.max() ** 0.25 * unit(weights @ space.source.vectors[[rows[m] for m in known]])
    return unit(vectors)


def _family(word: str, endings: Sequence[str]) -> dict[str, float]:
    """Strings that may be related words, each with a weight that grows with how much of the word it keeps."""
    family: dict[str, float] = {}
    for cut in range(min(_LONGEST_AFFIX, len(word) - _SHORTEST_STEM), -1, -1):
        kept = (1 - cut / len(word)) ** 8
        family |= dict.fromkeys((word[: len(word) - cut] + ending for ending in endings), kept)
        family.setdefault(word[cut:], kept / 4)
    family.pop(word, None)
    return family
