"""Which terms are forms of one term, from the endings that alternate in the vocabulary."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations

import numpy as np

from rarelex.core import Embeddings, Floats, Ints, unit

_SAMPLE = 15_000
_SHORTEST_STEM = 3
_LONGEST_ENDING = 3
_RAREST_SHARE = 0.03
_FEWEST_STEMS = 3
_MOST_FORMS = 30
_LONG_STEM = 10
_SLACK = 0.075
_SEPARATOR = re.compile("[-‐‑ ]")


@dataclass(frozen=True)
class Inflection:
    """`endings[a][b]` exists if many stems take both endings, and is True if that keeps their meaning.

    It does for file and files, whose vectors are about as close as any, but not for print and printer.
    """

    endings: dict[str, dict[str, bool]]

    @classmethod
    def fit(cls, embeddings: Embeddings) -> "Inflection":
        common = embeddings.head(_SAMPLE)
        changes = _changes(common.vocabulary.keys)
        if not changes:
            return cls({})
        vectors = unit(unit(common.vectors) - unit(common.vectors).mean(axis=0))

        def cosines(pairs: Ints) -> Floats:
            products: Floats = vectors[pairs[:, :2]].prod(axis=1).sum(axis=1)
            return products

        # Long words share most of their subwords, so the commonest change sets the standard for each length.
        commonest = max(changes.values(), key=len)
        sizes = np.unique(commonest[:, 2])
        standard = [np.median(cosines(commonest[commonest[:, 2] == size])) for size in sizes]
        endings: dict[str, dict[str, bool]] = {}
        for (one, other), pairs in changes.items():
            if len(pairs) >= _RAREST_SHARE * len(commonest):
                shortfall = np.median(np.interp(pairs[:, 2], sizes, standard) - cosines(pairs))
                endings.setdefault(one, {})[other] = bool(shortfall <= _SLACK)
        return cls(endings)

    def variants(self, word: str) -> dict[str, bool]:
        return {
            stem + other: same
            for stem, end in _cuts(word)
            for other, same in self.endings.get(end, {}).items()
        }


class Paradigms:
    """The forms that each of a set of terms has within that set."""

    def __init__(self, terms: Iterable[str], inflection: Inflection) -> None:
        self.inflection = inflection
        self.by_letters: defaultdict[str, list[str]] = defaultdict(list)
        self.by_stems: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
        for term in terms:
            self.by_letters[unspaced(term)].append(term)
            if " " in term:
                self.by_stems[_stems(term)].append(term)

    def forms(self, term: str) -> list[str]:
        """The term, and those that differ from it in their endings or in hyphens and spaces."""
        letters = unspaced(term)
        spellings = [letters, *(form for form, same in self.inflection.variants(letters).items() if same)]
        found = [form for spelling in spellings for form in self.by_letters.get(spelling, ())]
        if " " in term:
            found += [other for other in self.by_stems.get(_stems(term), ()) if self._agree(term, other)]
        return list(dict.fromkeys([term, *found]))

    def _agree(self, term: str, other: str) -> bool:
        """An adjective may change as it likes, so long as its noun is merely inflected."""
        pairs = zip(term.split(" "), other.split(" "), strict=True)
        changes = [self.inflection.variants(one).get(two) for one, two in pairs if one != two]
        return None not in changes and any(changes)


def unspaced(term: str) -> str:
    return _SEPARATOR.sub("", term)


def _changes(words: Sequence[str]) -> dict[tuple[str, str], Ints]:
    """For each two endings, the (row, row, length of the stem) of the words that differ in just those."""
    by_stem: defaultdict[str, list[tuple[str, int]]] = defaultdict(list)
    for row, word in enumerate(words):
        for stem, ending in _cuts(word):
            by_stem[stem].append((ending, row))
    pairs: defaultdict[tuple[str, str], list[tuple[int, int, int]]] = defaultdict(list)
    for stem, forms in by_stem.items():
        for (one, first), (other, second) in permutations(forms[:_MOST_FORMS], 2):
            if one[:1] != other[:1]:
                pairs[one, other].append((first, second, min(len(stem), _LONG_STEM)))
    return {change: np.array(rows) for change, rows in pairs.items() if len(rows) >= _FEWEST_STEMS}


def _cuts(word: str) -> Iterator[tuple[str, str]]:
    for cut in range(max(_SHORTEST_STEM, len(word) - _LONGEST_ENDING), len(word) + 1):
        yield word[:cut], word[cut:]


def _stems(phrase: str) -> tuple[str, ...]:
    return tuple(word[:_SHORTEST_STEM] for word in phrase.split(" "))
