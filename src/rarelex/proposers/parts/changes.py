"""Words that share a stem, and how they differ."""

from collections.abc import Collection, Iterator

from rapidfuzz.distance import Prefix

# The start and the end of one word, and what another has in their place.
Change = tuple[str, str, str, str]

SHORTEST_STEM = 3
LONGEST_START = 5
LONGEST_END = 7
_FAMILY = 8


def change_between(base: str, word: str) -> Change | None:
    """What turns `base` into `word`, if they share a stem."""
    cuts = [(0, 0)]
    if not word.startswith(base[:SHORTEST_STEM]):
        reach = LONGEST_START + SHORTEST_STEM + 1
        cuts = [
            (0, word.find(base[: SHORTEST_STEM + 1], 1, reach)),
            (base.find(word[: SHORTEST_STEM + 1], 1, reach), 0),
        ]
    for old, new in cuts:
        if min(old, new) >= 0:
            stem = Prefix.similarity(base[old:], word[new:])
            ends = base[old + stem :], word[new + stem :]
            if stem >= SHORTEST_STEM and max(map(len, ends)) <= LONGEST_END:
                return base[:old], ends[0], word[:new], ends[1]
    return None


def changed(word: str, change: Change) -> str | None:
    """None if the change does not apply to this word."""
    start, end, new_start, new_end = change
    stem = word[len(start) : len(word) - len(end)]
    if len(stem) >= SHORTEST_STEM and word.endswith(end) and word.startswith(start):
        return new_start + stem + new_end
    return None


def related(known: Collection[str]) -> Iterator[tuple[str, str]]:
    """Words that begin alike, or of which one ends the other."""
    words = sorted(known)
    for index, word in enumerate(words):
        for other in words[index + 1 : index + _FAMILY]:
            if Prefix.similarity(word, other) < max(SHORTEST_STEM, min(len(word), len(other)) - 4):
                break
            yield word, other
            yield other, word
        for cut in range(2, min(LONGEST_START + 1, len(word) - SHORTEST_STEM)):
            if word[cut:] in known:
                yield word[cut:], word
