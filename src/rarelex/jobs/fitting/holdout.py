"""Which pairs the mapping may see, and which are kept back to judge it and to teach the ranker."""

from collections.abc import Sequence

import numpy as np

from rarelex.core import Lessons, Vocabulary

FEWEST = 100
_MOST = 1500
_SHARE = 0.3


def hold_out(lessons: Lessons, words: Sequence[str], source: Vocabulary, seed: int) -> Lessons:
    """Keep back some of the rarer seed `words`, since queries are rare; none if too few could be spared.

    A word goes with all of its translations. Seeds with no vector cost the mapping nothing, and go first.
    """
    seeds, rows = lessons.taught, source.find(words)
    by_frequency = np.argsort(rows, kind="stable")[(rows < 0).sum() :]
    spare = min(int(_SHARE * len(by_frequency)), max(len(by_frequency) - FEWEST, 0))
    rarer = np.random.default_rng(seed).permutation(by_frequency[len(by_frequency) - 2 * spare :])[:spare]
    chosen = np.concatenate([np.flatnonzero(rows < 0)[: max(spare, FEWEST)], rarer])[:_MOST]
    held = {words[index] for index in chosen} if len(chosen) >= FEWEST else set()
    return Lessons(seeds.without(held), seeds.only(held), lessons.dev)
