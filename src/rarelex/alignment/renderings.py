"""How the matched sentences render a term: as a word, as part of a compound, or as several words."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from rarelex.core import Floats, Ints, Vocabulary
from rarelex.core.chances import best
from rarelex.core.corpus import Corpus
from rarelex.core.parts import Part
from rarelex.core.vocabulary import is_word
from rarelex.language import Language
from rarelex.language.keys import key_of

# A spot in the target text is a word's position times this, plus a character within that word.
SPOT = 256
_OCCURRENCES = 60
_KEPT = 10


@dataclass(frozen=True, eq=False)
class Links(Part):
    """Source word w is linked at the ascending `positions[bounds[w] : bounds[w + 1]]` of the source text.

    At entry k it answers to the target's spots `first[k]` up to `last[k]`, in a match trusted as `trust[k]`.
    """

    key: ClassVar[str] = "links"
    source: Corpus
    target: Corpus
    bounds: Ints
    positions: Ints
    first: Ints
    last: Ints
    trust: Floats

    def renderings(self, term: str) -> dict[str, float]:
        """The target's expressions for a term, and how often each was used, commonest first."""
        tally: dict[str, float] = {}
        for _, _, expression, weight in self._rendered(term):
            tally[expression] = tally.get(expression, 0) + weight
        return best(tally, _KEPT)

    def witnesses(self, term: str, translation: str) -> tuple[Ints, Ints]:
        """The source and target positions at which the surest matches render the one as the other."""
        found = [seen for seen in self._rendered(term) if seen[2] == translation]
        pairs = np.array([seen[:2] for seen in found if seen[3] >= 0.8 * found[0][3]], np.int64).reshape(
            -1, 2
        )
        return pairs[:, 0], pairs[:, 1]

    def _rendered(self, term: str) -> Iterator[tuple[int, int, str, float]]:
        longest = (term.count(" ") if self.source.spaced else len(term) // 2) + (
            2 if self.target.spaced else 4
        )
        for start, first, last, weight in zip(*(part.tolist() for part in self.linked(term)), strict=True):
            if last // SPOT - first // SPOT <= longest and (expression := self.between(first, last)):
                yield start, first // SPOT, expression, weight

    def linked(self, term: str) -> tuple[Ints, Ints, Ints, Floats]:
        """For the best-linked occurrences: source position, first and last target spot, and weight."""
        rows = self.source.rows_of(term)
        if len(rows) == 1:
            starts: Ints = self.positions[self.bounds[rows[0]] : self.bounds[rows[0] + 1]].astype(np.int64)
        else:
            starts = self.source.occurrences(term)
        first, last = np.full(len(starts), np.iinfo(np.int64).max), np.zeros(len(starts), np.int64)
        weight = np.zeros(len(starts))
        for offset, row in enumerate(rows):
            low, high = self.bounds[row : row + 2]
            at = low + np.searchsorted(self.positions[low:high], (starts + offset).astype(np.uint32))
            hit = np.flatnonzero(at < high)
            hit = hit[self.positions[at[hit]] == starts[hit] + offset]
            first[hit] = np.minimum(first[hit], self.first[at[hit]])
            last[hit] = np.maximum(last[hit], self.last[at[hit]])
            weight[hit] += self.trust[at[hit]] / len(rows)
        kept = np.argsort(-weight, kind="stable")[: min(_OCCURRENCES, np.count_nonzero(weight))]
        return starts[kept], first[kept], last[kept], weight[kept]

    def between(self, first: int, last: int) -> str:
        """Part of a compound counts only if the text also has it as a word. Punctuation voids it."""
        start, stop = first // SPOT, last // SPOT + 1
        if not self.target.is_word[self.target.form_rows[self.target.written[start:stop]]].all():
            return ""
        whole = key_of(self.target.quote(start, stop), Language(self.target.language))
        part = whole[first % SPOT : last % SPOT]
        if stop == start + 1 and part in self.target.vocabulary:
            return part
        return whole if is_word(whole) else ""


@dataclass(frozen=True, eq=False)
class Remembered(Part):
    """The renderings of a fixed list of terms, for a model that holds no sentences."""

    key: ClassVar[str] = "remembered"
    terms: Vocabulary
    bounds: Ints
    expressions: list[str]
    counts: Floats

    @classmethod
    def of(cls, links: Links, terms: Iterable[str]) -> "Remembered":
        found = {term: tally for term in terms if (tally := links.renderings(term))}
        return cls(
            Vocabulary(list(found)),
            np.cumsum([0, *map(len, found.values())]),
            [expression for tally in found.values() for expression in tally],
            np.array([count for tally in found.values() for count in tally.values()]),
        )

    def renderings(self, term: str) -> dict[str, float]:
        if term not in self.terms:
            return {}
        entries = slice(*self.bounds[self.terms.rows[term] :][:2])
        return dict(zip(self.expressions[entries], self.counts[entries].tolist(), strict=True))
