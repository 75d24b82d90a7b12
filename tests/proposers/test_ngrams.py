from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rarelex.core.letters import code_points
from rarelex.proposers.spelling.ngrams import Ngrams

WORDS = st.lists(st.text("abc", min_size=1, max_size=6), min_size=1, max_size=12)


def kneser_ney(training, word, order):
    """The textbook recursion, on strings."""
    marked = [f"\0{seen}\0" for seen in training]
    counts = Counter()
    for length in range(1, order + 1):
        places = [(seen, start) for seen in marked for start in range(len(seen) - length + 1)]
        counts.update(seen[at : at + length] for seen, at in places if at == 0 or length == order)
        if length < order:
            counts.update(gram[1:] for gram in {seen[at - 1 : at + length] for seen, at in places if at})

    def chance(history, letter):
        lower = chance(history[1:], letter) if history else 1e-3
        seen = {gram[-1]: count for gram, count in counts.items() if gram[:-1] == history}
        if not seen:
            return lower
        return (max(seen.get(letter, 0) - 0.8, 0) + 0.8 * len(seen) * lower) / sum(seen.values())

    text = f"\0{word}\0"
    return sum(np.log(chance(text[max(0, at - order + 1) : at], text[at])) for at in range(1, len(text)))


@settings(derandomize=True, max_examples=40, deadline=None)
@given(WORDS, st.lists(st.text("abcd", max_size=6), min_size=1, max_size=4), st.integers(2, 5))
def test_scores_are_those_of_kneser_ney(training, words, order):
    scores, _ = Ngrams.fit(*code_points(training), order).score(*code_points(words))
    assert scores == pytest.approx([kneser_ney(training, word, order) for word in words], rel=1e-4)
