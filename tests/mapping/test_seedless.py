import numpy as np
import pytest
from mapping.made_up_spaces import clustered, diagonal, embeddings, twins

from rarelex.core import Embeddings, Vocabulary
from rarelex.mapping import WORKING_AGREEMENT, agreement, align, start_without_seeds


def respelt(space, spellings):
    words = [spellings.get(row, word) for row, word in enumerate(space.vocabulary.words)]
    return Embeddings(Vocabulary(words), space.vectors)


def precision(pairs):
    return np.mean(pairs[:, 0] == pairs[:, 1])


def test_identical_strings_start_it_whatever_their_case_and_false_friends_are_dropped():
    source, target = twins(noise=0.2)
    target = respelt(
        target, {row: f"S{row}" for row in range(40)} | {row: f"s{row + 100}" for row in range(40, 50)}
    )
    pairs, how = start_without_seeds(source, target)
    assert how == "identical strings"
    assert len(pairs) > 500
    assert precision(pairs) > 0.99


@pytest.mark.parametrize("spellings", [{}, {1: "s7", 2: "s90"}], ids=["none shared", "only false friends"])
def test_structure_alone_finds_a_rotation(spellings):
    source, target = twins(wider=5)
    order = np.random.default_rng(0).permutation(len(target))
    pairs, how = start_without_seeds(source, respelt(embeddings(target.vectors[order], "t"), spellings))
    assert how == "structure"
    assert np.mean(pairs[:, 0] == order[pairs[:, 1]]) > 0.95


SHAPES = [(50, 10), (50, 100), (400, 10), (400, 100), (1500, 40)]


@pytest.mark.parametrize(("words", "dimension"), SHAPES)
def test_agreement_tells_right_seeds_from_wrong_ones(words, dimension):
    source, target = twins(words, dimension, noise=0.3)
    right = diagonal(min(words, 200))
    wrong = np.c_[right[:, 0], np.roll(right[:, 1], 1)]
    scores = [agreement(source, target, align(source, target, pairs, "whitened")) for pairs in (wrong, right)]
    assert 0 <= scores[0] < WORKING_AGREEMENT < scores[1] <= 1


@pytest.mark.parametrize(("words", "dimension"), SHAPES)
def test_self_learning_cannot_make_unrelated_spaces_agree(words, dimension):
    source, target = (embeddings(clustered(words, dimension, seed), side) for seed, side in enumerate("st"))
    alignment = align(source, target, diagonal(20), "whitened", self_learning=True)
    assert agreement(source, target, alignment) < WORKING_AGREEMENT
