"""Lookups in bulk, against a dict."""

import numpy as np
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rarelex.core import Vocabulary
from rarelex.core.lines import Lines
from rarelex.core.lookup import Lookup

WORDS = st.lists(
    st.text(st.characters(exclude_characters="\n"), max_size=30) | st.text("ab\0é", max_size=20), unique=True
)
NUMBERS = st.lists(st.integers(-(2**63), 2**63 - 1) | st.integers(-9, 9), unique=True)


@settings(derandomize=True, deadline=None)
@given(WORDS, WORDS)
@example(["❤", "a", "a\0", "12345678", "123456789", "\ud800"], ["d'", "", "1234567", "12345678\0"])
def test_words_are_found_as_in_a_dict(keys, others):
    rows, asked = {key: row for row, key in enumerate(keys)}, [*others, *keys[::-1]]
    for stored in (keys, Lines.of(keys)):
        vocabulary = Vocabulary(stored, stored)
        assert vocabulary.find(asked).tolist() == [rows.get(word, -1) for word in asked]
        assert vocabulary.among(asked) == rows
        assert vocabulary.keys_at(np.arange(len(keys))[::-1]) == keys[::-1]


@settings(derandomize=True, deadline=None)
@given(NUMBERS, NUMBERS)
def test_numbers_are_found_as_in_a_list(keys, others):
    found = Lookup(np.array(keys, np.int64)).find(np.array(others + keys, np.int64))
    assert found.tolist() == [keys.index(key) if key in keys else -1 for key in others + keys]


def test_words_that_differ_in_one_or_two_letters_hash_apart():
    stem, letters = "abcdefghijklmnopqrstuvwx", "0123456789"
    words = {
        stem[:i] + x + stem[i + 1 : j] + y + stem[j + 1 :]
        for j in range(len(stem))
        for i in range(j)
        for x in letters
        for y in letters
    }
    assert len(np.unique(Lines.of(words).hashes())) == len(words)
