"""Words taken apart into more frequent words."""

import math
import re

from rarelex.data import Vocabulary

SEPARATORS = re.compile(r"[- /]+")
SHORTEST_PART = 3
LONGEST_LINK = 2
_PLAUSIBLE = 3.5


def splits(word: str, vocabulary: Vocabulary) -> list[tuple[float, tuple[str, ...]]]:
    """The plausible ways to read a word as several, each with its cost, cheapest first.

    Hyphens and spaces settle the matter. Otherwise the word is cut in two, perhaps around a linking letter,
    and by Zipf's law a part costs the logarithm of its rank (Koehn and Knight 2003).
    """
    written = tuple(filter(None, SEPARATORS.split(word)))
    if len(written) > 1:
        return [(0.0, written)]
    rank = vocabulary.rows.get
    found: list[tuple[float, tuple[str, ...]]] = []
    for cut in range(SHORTEST_PART, len(word) - SHORTEST_PART + 1):
        if (right := rank(word[cut:])) is None:
            continue
        for link in range(min(LONGEST_LINK, cut - SHORTEST_PART) + 1):
            if (left := rank(word[: cut - link])) is not None:
                cost = math.log((left + 100) * (right + 100)) + 3 * link
                found.append((cost, (word[: cut - link], word[cut:])))
    return sorted(split for split in found if split[0] < min(found)[0] + _PLAUSIBLE)
