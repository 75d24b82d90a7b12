"""What we were told and what we inferred, and which of it each step may see."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar

import numpy as np

from rarelex.core.dictionary import Dictionary
from rarelex.core.parts import UNSTORED, Part
from rarelex.core.review import Review
from rarelex.core.vocabulary import Vocabulary

FEWEST_SEEDS = 10
# With fewer held-out words, nothing can be learned from them.
FEWEST_HELD_OUT = 100
_MOST_HELD_OUT, _HELD_OUT_SHARE = 1500, 0.3


@dataclass(frozen=True, eq=False)
class Supervision(Part):
    """Pairs by how far they are trusted, most first.

    `review` has a person's verdicts, which the termbase stores. `seeds` and `dev` are the user's pairs, and
    `held_out` the seed words that the alignment does not see. `linked` pairs come from matched sentences and
    `mined` ones from the mapping. `suggested` pairs came from elsewhere, and nothing learns from them.
    """

    key: ClassVar[str] = "supervision"
    seeds: Dictionary = field(default_factory=Dictionary)
    dev: Dictionary = field(default_factory=Dictionary)
    held_out: Sequence[str] = ()
    linked: Dictionary = field(default_factory=Dictionary)
    mined: Dictionary = field(default_factory=Dictionary)
    suggested: Dictionary = field(default_factory=Dictionary)
    review: Review = field(default_factory=Review, metadata=UNSTORED)

    @cached_property
    def dictionary(self) -> Dictionary:
        """The pairs that people gave, which are answered as they stand."""
        given = self.review.accepted, self.seeds, self.dev
        return self._unrejected(Dictionary.joined(*given))

    @cached_property
    def taught(self) -> Dictionary:
        """What the alignment learns from.

        Some linked pairs are guesses at held-out words. That leaks nothing: queries get such guesses too.
        """
        seeds = self.seeds.without(set(self.held_out))
        together = seeds + self.linked
        return self._unrejected(together if len(together) >= FEWEST_SEEDS else seeds)

    @cached_property
    def typical(self) -> Dictionary:
        """The dev pairs that are not seeds: words like those that will be asked."""
        return self._unrejected(self.dev.without(self.seeds.answers))

    @cached_property
    def unseen(self) -> Dictionary:
        """What the alignment never saw, so that it may be judged, and a ranker trained, on them."""
        shown = self.seeds.answers.keys() - self.held_out
        accepted = self.review.accepted.without(shown)
        return self.typical + self._unrejected(accepted + self.seeds.without(shown))

    @cached_property
    def known(self) -> Dictionary:
        return self.taught + self.unseen

    @cached_property
    def examples(self) -> dict[str, list[str]]:
        """What rules of spelling and affixes learn from: the known words, and guesses at the others."""
        return self._unrejected(self.mined).answers | self.known.answers

    def holding_out(self, words: Sequence[str], source: Vocabulary, seed: int) -> "Supervision":
        """Keep back some of the rarer seed `words`, since queries are rare; none if too few could be spared.

        A word goes with all of its translations. Seeds with no vector cost the mapping nothing, and go first.
        """
        rows = source.find(words)
        by_frequency = np.argsort(rows, kind="stable")[(rows < 0).sum() :]
        spare = min(int(_HELD_OUT_SHARE * len(by_frequency)), max(len(by_frequency) - FEWEST_HELD_OUT, 0))
        rarer = np.random.default_rng(seed).permutation(by_frequency[len(by_frequency) - 2 * spare :])[:spare]
        chosen = np.concatenate([np.flatnonzero(rows < 0)[: max(spare, FEWEST_HELD_OUT)], rarer])
        held = [words[index] for index in chosen[:_MOST_HELD_OUT]]
        return replace(self, held_out=held if len(held) >= FEWEST_HELD_OUT else [])

    def forgetting(self, words: Container[str]) -> "Supervision":
        """As if nobody had translated these words."""
        review = replace(self.review, accepted=self.review.accepted.without(words))
        return replace(self, seeds=self.seeds.without(words), dev=self.dev.without(words), review=review)

    def _unrejected(self, pairs: Dictionary) -> Dictionary:
        return pairs.minus(self.review.rejected) if self.review.rejected else pairs
