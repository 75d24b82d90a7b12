"""Compounds, hyphenated words and phrases: split, translate the parts, and join them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice, pairwise
from typing import ClassVar, Self

import numpy as np

from rarelex.core import Candidates, Columns, Floats, Supervision
from rarelex.core.chances import Chances, best, best_words
from rarelex.language.splitting import SEPARATORS, ranks_of_parts, splits
from rarelex.proposers.evidence import cosines
from rarelex.proposers.parts.joints import Joints
from rarelex.proposers.parts.lexicon import Lexicon
from rarelex.proposers.proposer import LanguagePair, Opinion, Proposer

SPLITS = 2
OFFERS = 10
UNATTESTED = 0.01
_WIDTH = 8


@dataclass(frozen=True, eq=False)
class Compounds(Proposer):
    """If it `opens` them, a compound may become a phrase. The rankers of format 1 never met that.

    `spaced` says whether the target language puts spaces between words.
    """

    key: ClassVar[str] = "compounds"
    origin: ClassVar[str] = "compound"
    lexicon: Lexicon
    joints: Joints
    opens: bool = False
    spaced: bool = True

    @classmethod
    def fit(cls, pair: LanguagePair, supervision: Supervision) -> list[Self]:
        joints = Joints.fit(pair.space.target.vocabulary)
        return [cls(Lexicon.of(pair, supervision), joints, True, pair.languages[1].spaced)]

    def consult(self, queries: Sequence[str]) -> Opinion:
        ranks = ranks_of_parts(queries, self.lexicon.space.source.vocabulary)
        readings = [splits(query, ranks)[:SPLITS] for query in queries]
        translations = self.lexicon.translate(p for found in readings for _, parts in found for p in parts)
        starts = {
            part: self._starts(translations[part])
            for part in {part for found in readings for _, parts in found for part in parts[:-1]}
        }
        offers = []
        for query, found in zip(queries, readings, strict=True):
            joined: Chances = {}
            separators = sorted(set(SEPARATORS.findall(query))) or [" "] * self.opens
            for cost, parts in found:
                weight = math.exp((found[0][0] - cost) / 2)
                for word, chance in _join(
                    separators if self.spaced else (), parts, starts, translations
                ).items():
                    joined[word] = joined.get(word, 0) + weight * chance
            offers.append(joined)
        likeliest = best_words(offers, self.lexicon.space.target.vocabulary, OFFERS, UNATTESTED)
        return Opinion(likeliest, partial(self._score, readings, translations))

    def _starts(self, translations: Chances) -> Chances:
        starts: Chances = {}
        for word, chance in translations.items():
            for form, share in self.joints.of(word).items():
                starts[form] = starts.get(form, 0) + chance * share
        return best(starts, 2 * _WIDTH)

    def _score(
        self,
        readings: Sequence[list[tuple[float, tuple[str, ...]]]],
        translations: dict[str, Chances],
        table: Candidates,
    ) -> Columns:
        space = self.lexicon.space
        ends = [[found[0][1][end] if found else "" for found in readings] for end in (0, -1)]
        first, last = (space.source_vectors(parts, compose=False) for parts in ends)
        covered = [_covered(table, [translations.get(part, {}) for part in parts]) for parts in ends]
        whole = space.source_vectors(table.queries, compose=False)
        transparent = np.einsum("qd,qd->q", whole, first + last)
        near_first, near_last, near_both = cosines(table, space, first, last, first + last)
        return {
            "first": near_first,
            "last": near_last,
            "both": near_both,
            "first_covered": covered[0],
            "last_covered": covered[1],
            "both_covered": np.sqrt(covered[0] * covered[1]),
            "transparent": np.where(transparent == 0, np.nan, transparent)[table.owner],
            "cost": np.array([found[0][0] if found else np.nan for found in readings], np.float32)[
                table.owner
            ],
        }


def _join(
    separators: Sequence[str],
    parts: Sequence[str],
    starts: dict[str, Chances],
    translations: dict[str, Chances],
) -> Chances:
    joined = _product([*(starts[part] for part in parts[:-1]), translations[parts[-1]]], "")
    for separator in separators:
        for word, chance in _product([best(translations[part], 3) for part in parts], separator).items():
            joined[word] = joined.get(word, 0) + chance / 2
    return joined


def _product(parts: Sequence[Chances], separator: str) -> Chances:
    joined = parts[0]
    for part in parts[1:]:
        heads = best(joined, 2 * _WIDTH).items()
        joined = {start + separator + word: p * q for start, p in heads for word, q in part.items()}
    return joined


def _covered(table: Candidates, translations: Sequence[Chances]) -> Floats:
    """The probability of the part's translations that each candidate holds, but for their last letters."""
    covered = np.full(len(table), np.nan, np.float32)
    for chances, (start, stop) in zip(translations, pairwise(table.bounds.tolist()), strict=True):
        if chances:
            targets, sums = table.targets[start:stop], [0.0] * (stop - start)
            for word, chance in islice(chances.items(), _WIDTH):
                if len(stem := word[: max(4, len(word) - 2)]) > 2:
                    for row in [row for row, target in enumerate(targets) if stem in target]:
                        sums[row] += chance
            covered[start:stop] = sums
    return np.sqrt(covered)
