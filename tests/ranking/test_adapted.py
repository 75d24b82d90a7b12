from dataclasses import replace

import numpy as np
import pytest

from rarelex.core import Candidates
from rarelex.ranking import shipped
from rarelex.ranking.adapted import SUGGESTED, Adapted
from rarelex.ranking.learned import Learned
from rarelex.ranking.ranker import Examples
from rarelex.translator.presets import PRESETS

SIZE = 4


def examples(deciding, count, name="word", seed=0, typical=True):
    """The right row is the one with the most of one of two columns."""
    random = np.random.default_rng(seed)
    columns = {f"{key}.value": random.normal(size=count * SIZE) for key in "ab"}
    right = columns[f"{deciding}.value"].reshape(-1, SIZE).argmax(axis=1)[:, None] == np.arange(SIZE)
    table = Candidates([name] * count, np.arange(count * SIZE) // SIZE, ["x"] * count * SIZE, columns)
    return Examples(table, right.ravel(), np.full(count, typical))


def accuracy(ranker, asked):
    return asked.basis(ranker.judge(asked.table)[0], slice(None), "")["p_at_1"]


@pytest.fixture(scope="module")
def general():
    return Adapted.of(Learned.fit(examples("a", 600), 0, endings=False)[0])


def test_many_words_overrule_the_shipped_ranker_for_words_but_not_for_phrases(general):
    taught = general.taught(examples("b", 1500), np.full(1500, 3.0), 0)
    assert accuracy(general, examples("b", 200, seed=1)) < 0.4
    assert accuracy(taught, examples("b", 200, seed=1)) > 0.8
    phrases = examples("a", 200, "a phrase", seed=1).table
    np.testing.assert_allclose(taught.judge(phrases), general.judge(phrases), atol=1e-6)
    assert taught.basis["on"] == "dev pairs"


def test_seeds_of_little_worth_leave_the_order_and_the_calibration(general):
    (table, by_a, typical), by_b = examples("a", 300, typical=False), examples("b", 300).right
    mixed = Examples(table, np.where(table.owner % 2, by_a, by_b), typical)
    taught = general.taught(mixed, np.full(300, 0.05), 0)
    assert (
        accuracy(taught, examples("a", 200, seed=1))
        > 0.9
        > accuracy(Adapted.of(taught.own), examples("a", 200, seed=1))
    )
    assert (taught.calibrations, taught.basis) == (general.calibrations, general.basis)


def test_even_seeds_take_over_where_the_shipped_ranker_fails(general):
    taught = general.taught(examples("b", 300, typical=False), np.full(300, 0.05), 0)
    assert accuracy(taught, examples("b", 200, seed=1)) > 0.8
    assert taught.basis["on"] == "held-out seeds"


def test_suggestions_count_as_far_as_they_are_borne_out(general):
    table, right, _ = examples("a", 300, seed=2)
    last = table.ordered(general.judge(table)[0])[SIZE - 1 :: SIZE]

    def bonus(rows):
        marked = np.full(len(table), np.nan)
        marked[rows] = 1
        return general.heeding(replace(table, columns={**table.columns, SUGGESTED: marked})).bonus

    assert bonus(last) < 0.5 < 2 < bonus(np.r_[last[:150], np.flatnonzero(right)[150:]]) < bonus(right)


def test_saved_weights_give_the_same_answers(general, tmp_path):
    shipped.save(general.shipped, "trial", tmp_path)
    table = examples("a", 50, seed=3).table
    np.testing.assert_allclose(shipped.load("trial", tmp_path).judge(table), general.judge(table), atol=0.02)


@pytest.mark.parametrize("name", ["texts", "vectors"])
def test_a_shipped_ranker_reads_only_the_default_presets_columns_and_holds_no_endings(name):
    ranker = shipped.load(name)
    assert set(ranker.features.proposers) <= {kind.key for kind in PRESETS["default"].proposers}
    assert not any(len(network.traits) for network in ranker.networks)
