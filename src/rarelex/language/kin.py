"""Words that start alike, which are mostly forms of one word."""

from bisect import bisect_left

import numpy as np
from rapidfuzz.distance import Prefix

from rarelex.core import Corpus, Ints, Vocabulary

_SHORTEST_STEM = 4
_LONGEST_ENDING = 4
_WINDOW = 25
_MOST = 8


def alphabet(text: Corpus) -> Ints:
    """The rows of the words that recur, sorted by key."""
    rows = np.flatnonzero(text.is_plain & (text.counts > 1)).tolist()
    return np.array(sorted(rows, key=text.vocabulary.keys.__getitem__), np.int32)


def kin(word: str, vocabulary: Vocabulary, alphabet: Ints) -> dict[int, float]:
    """The rows in `alphabet` that differ from the word only in their last letters, closest first."""
    if " " in word:
        return {}
    keys, found = vocabulary.keys, {}
    middle = bisect_left(alphabet, word, key=keys.__getitem__)
    for row in sorted(alphabet[max(0, middle - _WINDOW) : middle + _WINDOW].tolist()):
        shared, longer = Prefix.similarity(word, keys[row]), max(len(word), len(keys[row]))
        if _SHORTEST_STEM <= shared < longer <= shared + _LONGEST_ENDING:
            found[row] = (shared / longer) ** 3
    return {row: found[row] for row in sorted(found, key=found.__getitem__, reverse=True)[:_MOST]}
