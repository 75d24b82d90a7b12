"""Words taken apart into more frequent words."""

import math
import re
from collections.abc import Mapping, Sequence

from rarelex.core import Vocabulary

SEPARATORS = re.compile(r"[- /]+")
SHORTEST_PART = 3
LONGEST_LINK = 2
_PLAUSIBLE = 3.5


def ranks_of_parts(words: Sequence[str], vocabulary: Vocabulary) -> dict[str, int]:
    """As much of `vocabulary.rows` as `splits` needs for these words."""
    return vocabulary.among(
        part for word in words for cut in _cuts(word) for part in (word[:cut], word[cut:])
    )


def splits(word: str, ranks: Mapping[str, int]) -> list[tuple[float, tuple[str, ...]]]:
    """The plausible ways to read a word as several, each with its cost, cheapest first.

    Hyphens and spaces settle the matter. Otherwise the word is cut in two, perhaps around a linking letter,
    and by Zipf's law a part costs the logarithm of its rank (Koehn and Knight 2003).
    """
    written = tuple(filter(None, SEPARATORS.split(word)))
    if len(written) > 1:
        return [(0.0, written)]
    found: list[tuple[float, tuple[str, ...]]] = []
    for cut in _cuts(word):
        if (right := ranks.get(word[cut:])) is None:
            continue
        for link in range(min(LONGEST_LINK, cut - SHORTEST_PART) + 1):
            if (left := ranks.get(word[: cut - link])) is not None:
                cost = math.log((left + 100) * (right + 100)) + 3 * link
                found.append((cost, (word[: cut - link], word[cut:])))
    return sorted(split for split in found if split[0] < min(found)[0] + _PLAUSIBLE)


def _cuts(word: str) -> range:
    return range(SHORTEST_PART, len(word) - SHORTEST_PART + 1)
