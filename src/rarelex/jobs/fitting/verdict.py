"""Whether an alignment worked."""

from typing import Any

import numpy as np

from rarelex import mapping
from rarelex.core import Embeddings, Floats, Ints
from rarelex.retrieval import Search

FEWEST_CHECKED = 30
# Chance is near 0, so the exact place of these lines matters little.
_WORKING_AT_10, _SOUND_AT_10 = 0.1, 0.3


def on_held_out(search: Search, source: Floats, pairs: Ints) -> dict[str, Any] | None:
    """From the mapped source vectors and (pairs, 2) rows that the mapping never saw; None with too few."""
    words = np.unique(pairs[:, 0])
    if len(words) < FEWEST_CHECKED:
        return None
    at_10 = float(np.mean(places(search.best(source[words], 10)[0], pairs) <= 10))
    return {"held_out_words": len(words), "p_at_10": round(at_10, 4), "worked": at_10 >= _WORKING_AT_10}


def unsupervised(source: Embeddings, target: Embeddings, alignment: mapping.Alignment) -> dict[str, Any]:
    agreement = mapping.agreement(source, target, alignment)
    return {"agreement": round(agreement, 4), "worked": bool(agreement >= mapping.WORKING_AGREEMENT)}


def verdict(facts: dict[str, Any]) -> str:
    """In a sentence."""
    outcome = "worked" if facts["worked"] else "FAILED"
    if "agreement" in facts:
        needed = mapping.WORKING_AGREEMENT
        return (
            f"The alignment {outcome}: the spaces' agreement is {facts['agreement']:.2f} ({needed} will do)."
        )
    share, words = facts["p_at_10"], facts["held_out_words"]
    return (
        f"The alignment {'is weak' if _WORKING_AT_10 <= share < _SOUND_AT_10 else outcome}: "
        f"{share:.0%} of {words:,} held-out words have a right answer among their 10 neighbours."
    )


def places(found: Ints, pairs: Ints) -> Floats:
    """For each distinct source row of `pairs`, ascending, its first right place in `found`, or infinity."""
    query = np.unique(pairs[:, 0], return_inverse=True)[1]
    hits = found[query] == pairs[:, 1:]
    first = np.full(len(found), np.inf)
    np.minimum.at(first, query, np.where(hits.any(axis=1), hits.argmax(axis=1) + 1, np.inf))
    return first
