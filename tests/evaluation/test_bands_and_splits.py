from collections import Counter

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from rarelex.evaluation import Bands, split


def test_a_large_vocabulary_gets_the_usual_bands():
    rows = np.array([0, 4_999, 5_000, 19_999, 20_000, 99_999, 100_000, -1])
    expected = ["top 5K", "top 5K", "5K–20K", "5K–20K", "20K–50K", "50K–100K", "over 100K", "no vector"]
    assert Bands.of(342_930, None).name(rows) == expected


def test_a_small_vocabulary_gets_scaled_bands():
    assert Bands.of(10_000, None).names == ["top 250", "250–1K", "1K–2.5K", "2.5K–5K", "over 5K"]


@settings(derandomize=True, deadline=None)
@given(st.integers(2, 3_000_000))
def test_bands_of_any_size_are_distinct_and_the_last_holds_words(size):
    bands = Bands.of(size, None)
    assert len(set(bands.names)) == len(bands.edges) + 1
    assert bands.name(np.array([0, size - 1])) == [bands.names[0], bands.names[-1]]


def test_vectors_from_a_small_text_get_bands_by_count():
    counts = np.array([900, 101, 100, 21, 20, 3])
    expected = ["over 100 times"] * 2 + ["21–100 times"] * 2 + ["3–20 times"] * 2
    assert Bands.of(6, counts).name(np.arange(6)) == expected
    assert Bands.of(6, counts * 1000) == Bands.of(6, None)


def sizes_per_bin(bands, rows):
    return set(Counter(bands.name(rows)).values())


def test_the_monolingual_split_is_the_papers_at_its_size():
    words = split(np.arange(500_000), bilingual=False, seed=0)
    assert words.bands.edges == list(range(10_000, 500_000, 10_000))
    assert sizes_per_bin(words.bands, words.test) == {4_000}
    assert [sizes_per_bin(words.bands, seeds) for seeds in words.seeds] == [{20}, {200}, {6_000}]


def test_the_bilingual_split_is_the_papers_at_its_size():
    words = split(np.arange(0, 180_000, 3), bilingual=True, seed=0)
    assert (len(words.bands.names), len(words.seeds[1]), len(words.test)) == (30, 10_000, 50_000)
    assert sizes_per_bin(words.bands, words.seeds[1]) == {333, 334}


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.integers(50, 40_000), st.booleans(), st.integers(0, 9))
def test_seeds_are_nested_and_never_tested(size, bilingual, seed):
    rows = np.arange(size) * 2
    words = split(rows, bilingual=bilingual, seed=seed)
    sets = [set(seeds.tolist()) for seeds in words.seeds]
    assert all(smaller < larger for smaller, larger in zip([set(), *sets], sets, strict=False))
    assert sorted([*sets[-1], *words.test.tolist()]) == rows.tolist()
    assert set(words.bands.name(words.test)) == set(words.bands.names)
