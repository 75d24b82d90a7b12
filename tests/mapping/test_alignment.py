import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from mapping.made_up_spaces import accuracy, diagonal, embeddings, twins

from rarelex.core import RarelexError, unit
from rarelex.mapping import METHODS, align
from rarelex.mapping.mining import mutual_neighbours


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("way", [1, -1], ids=["narrow to wide", "wide to narrow"])
def test_every_method_translates_unseen_words_across_dimensions(method, way):
    source, target = twins(200, wider=7)[::way]
    alignment = align(source, target, diagonal(45), method)
    assert accuracy(alignment, source, target, 45) > 0.9
    assert len(alignment.mined) == 0


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("words", "seeds"), [(50, 10), (2, 1)])
def test_a_tiny_vocabulary_with_few_seeds_gives_unit_vectors(method, words, seeds):
    source, target = twins(words, dimension=64)
    alignment = align(source, target, diagonal(seeds), method, self_learning=True)
    for mapped in (alignment.source(source.vectors), alignment.target(target.vectors)):
        assert mapped.dtype == np.float32
        np.testing.assert_allclose(np.linalg.norm(mapped, axis=1), 1, atol=1e-4)


@pytest.mark.parametrize("method", ["procrustes", "whitened", "contrastive"])
def test_self_learning_makes_up_for_few_seeds(method):
    source, target = twins(noise=0.3)
    plain, learnt = (align(source, target, diagonal(8), method, self_learning=on) for on in (False, True))
    assert accuracy(plain, source, target, 8) < 0.92
    assert accuracy(learnt, source, target, 8) > 0.99
    assert np.mean(learnt.mined[:, 0] == learnt.mined[:, 1]) > 0.98
    assert len(learnt.mined) > 500
    assert learnt.mined[:, 0].min() >= 8


def test_a_warm_start_keeps_the_mined_pairs_that_the_new_seeds_do_not_overrule():
    source, target = twins()
    first = align(source, target, diagonal(50), "whitened", self_learning=True)
    second = align(source, target, diagonal(80), "whitened", self_learning=True, start=first)
    assert second.mined.tolist() == [pair for pair in first.mined.tolist() if pair[0] >= 80]


def test_the_same_seed_gives_the_same_mapping():
    source, target = twins(200, noise=0.5)
    a, b, other = (align(source, target, diagonal(99), "contrastive", seed=seed) for seed in (1, 1, 2))
    np.testing.assert_array_equal(a.source.matrix, b.source.matrix)
    assert not np.array_equal(a.source.matrix, other.source.matrix)


def test_mistakes_are_named():
    with pytest.raises(RarelexError, match=r"no mapping 'cca'.*procrustes"):
        align(*twins(50), diagonal(10), "cca")
    with pytest.raises(RarelexError, match="there is none"):
        align(*twins(50), diagonal(0), "procrustes")


def test_a_word_alone_in_its_space_does_not_become_nan():
    source, target = embeddings(np.ones((1, 4)), "s"), twins(50)[1]
    alignment = align(source, target, diagonal(1), "contrastive", self_learning=True)
    assert np.isfinite(alignment.target(target.vectors)).all()


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.integers(1, 10), st.integers(1, 10), st.integers(0, 99))
def test_mining_equals_mutual_dense_csls(rows, columns, seed):
    random = np.random.default_rng(seed)
    x, y = (unit(random.normal(size=(size, 6))).astype(np.float32) for size in (rows, columns))
    cosines = x @ y.T
    csls = 2 * cosines - cosines.mean(axis=1, keepdims=True) - cosines.mean(axis=0)
    mutual = [(i, j) for i, j in enumerate(csls.argmax(axis=1)) if csls[:, j].argmax() == i]
    assert list(map(tuple, mutual_neighbours(x, y))) == sorted(mutual, key=lambda pair: -csls[pair])
