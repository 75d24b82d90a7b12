"""What each letter of a word becomes in a translation that looks like it."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from rapidfuzz.distance import Indel, Levenshtein

# Follows every word, so that an added ending has a letter to come from.
END = "\x03"
SHORTEST_WORD = 3
_ALIKE = 0.55
_LONGEST_REPLACEMENT = 7


def letter_rules(pairs: Sequence[tuple[str, str]]) -> list[list[str]]:
    """For each pair that looks alike, as it is or once transliterated, a rule for each source letter and END.

    A rule is the letter followed by its replacement.
    """
    letters = _letter_map(pairs)
    return [rules for source, target in pairs if (rules := _align(source, target, letters))]


def _letter_map(pairs: Sequence[tuple[str, str]]) -> dict[int, str]:
    """For each source letter, the target letter that goes with it most (by Dice) near the start of a pair."""
    together = Counter(chain.from_iterable(zip(s[:4], t, strict=False) for s, t in pairs if s != t))
    sources: Counter[str] = Counter()
    targets: Counter[str] = Counter()
    for (source, target), count in together.items():
        sources[source] += count
        targets[target] += count
    by_dice = sorted(together, key=lambda pair: together[pair] / (sources[pair[0]] + targets[pair[1]]))
    return {ord(source): target for source, target in by_dice}


def _align(source: str, target: str, letters: dict[int, str]) -> list[str]:
    readings = source, source.translate(letters)
    alike, reading = max((Indel.normalized_similarity(reading, target), reading) for reading in readings)
    if alike < _ALIKE or len(source) < SHORTEST_WORD:
        return []
    rules = [*source, END]
    for tag, start, stop, first, last in Levenshtein.opcodes(reading, target).as_list():
        if tag == "insert":
            rules[start] += target[first:last]
        elif tag != "delete":
            for position, letter in zip(range(start, stop), target[first:last], strict=True):
                rules[position] += letter
    return rules if max(map(len, rules)) <= 1 + _LONGEST_REPLACEMENT else []
