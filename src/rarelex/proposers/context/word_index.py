"""Which expressions hold a word, or a part of one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np

from rarelex.alignment.expressions import Expressions
from rarelex.core import Ints
from rarelex.core.corpus import spans

_SEARCHED = 80_000


@dataclass(frozen=True, eq=False)
class WordIndex:
    """The likeliest `expressions`, and the `letters` that each has. Word w of their dictionary forms is in
    those at the places `members[bounds[w] : bounds[w + 1]]`."""

    expressions: Ints
    letters: Ints
    words: Sequence[str]
    bounds: Ints
    members: Ints

    @classmethod
    def of(cls, listed: Expressions) -> "WordIndex":
        expressions = listed.likeliest(_SEARCHED)
        lemmas, holders = listed.lemmas.keys_at(expressions), dict[str, list[int]]()
        for place, lemma in enumerate(lemmas):
            for word in lemma.split(" "):
                holders.setdefault(word, []).append(place)
        bounds = np.cumsum([0, *map(len, holders.values())])
        members = np.fromiter(chain.from_iterable(holders.values()), np.int32)
        return cls(expressions, np.fromiter(map(len, lemmas), np.int16), list(holders), bounds, members)

    def holding(self, letters: str) -> Ints:
        """The places of the expressions that have a word with these letters. A space marks a word's edge."""
        lines, starts = self._lines
        hits = [hit.start() for hit in re.finditer(re.escape(letters), lines)]
        words = np.searchsorted(starts, hits, side="right") - 1
        return self.members[spans(self.bounds[words], self.bounds[words + 1] - self.bounds[words])]

    @cached_property
    def _lines(self) -> tuple[str, Ints]:
        lines = [f" {word} \n" for word in self.words]
        return "".join(lines), np.cumsum([0, *map(len, lines)])
