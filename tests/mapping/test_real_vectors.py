from pathlib import Path

import numpy as np
import pytest

import rarelex
from rarelex.formats.terms.dictionaries import read_dictionary
from rarelex.formats.vectors.files import read_vectors
from rarelex.mapping import WORKING_AGREEMENT, agreement, align, start_without_seeds

SAMPLE = Path(rarelex.__file__).parent / "sample"


@pytest.fixture(scope="module")
def spaces():
    return [read_vectors(SAMPLE / f"{language}.bin.xz").head(7000) for language in ("en", "de")]


def pairs_of(name, spaces):
    return read_dictionary(SAMPLE / f"{name}.tsv").rows(*(space.vocabulary for space in spaces))


def dev_accuracy(alignment, spaces):
    gold = pairs_of("dev", spaces)
    cosines = alignment.source(spaces[0].vectors[gold[:, 0]]) @ alignment.target(spaces[1].vectors).T
    return np.sum(cosines.argmax(axis=1) == gold[:, 1]) / len(set(gold[:, 0]))


def test_the_default_mapping_beats_procrustes(spaces):
    seeds = pairs_of("seeds", spaces)
    default = align(*spaces, seeds, "contrastive", self_learning=True)
    assert dev_accuracy(default, spaces) > dev_accuracy(align(*spaces, seeds, "procrustes"), spaces) + 0.03


def test_identical_strings_are_enough_and_agreement_knows_it(spaces):
    pairs, how = start_without_seeds(*spaces)
    alignment = align(*spaces, pairs, "whitened")
    assert how == "identical strings"
    assert dev_accuracy(alignment, spaces) > 0.75
    assert agreement(*spaces, alignment) > WORKING_AGREEMENT


def test_agreement_knows_shuffled_seeds(spaces):
    shuffled = np.random.default_rng(0).permuted(pairs_of("seeds", spaces), axis=0)
    assert agreement(*spaces, align(*spaces, shuffled, "whitened")) < WORKING_AGREEMENT


def test_the_sample_is_small_and_its_dictionaries_share_no_word():
    assert sum(file.stat().st_size for file in SAMPLE.iterdir()) < 5e6
    words = [
        word for name in ("seeds", "dev", "test") for word in read_dictionary(SAMPLE / f"{name}.tsv").answers
    ]
    assert len(words) == len(set(words)) > 1500
