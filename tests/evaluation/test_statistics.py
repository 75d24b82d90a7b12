import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from rarelex.evaluation import Record, compare
from rarelex.evaluation.calibration import calibration
from rarelex.evaluation.statistics import mean, share

quick = settings(derandomize=True, deadline=None, max_examples=60)


def records(rights, confidences=None, **fields):
    confidences = [None] * len(rights) if confidences is None else confidences
    return [
        Record(f"w{i}", ["right"], ["right" if right else "wrong"], "band", confidence=confidence, **fields)
        for i, (right, confidence) in enumerate(zip(rights, confidences, strict=True))
    ]


@quick
@given(st.lists(st.booleans(), min_size=1, max_size=200))
def test_the_interval_of_a_share_is_scipys_wilson_interval(outcomes):
    estimate = share(outcomes)
    expected = stats.binomtest(sum(outcomes), len(outcomes)).proportion_ci(method="wilson")
    assert (estimate.low, estimate.high) == pytest.approx(tuple(expected))
    assert 0 <= estimate.low <= estimate.value <= estimate.high <= 1


def test_the_interval_of_a_mean_is_scipys_normal_interval():
    values = np.random.default_rng(0).random(300)
    estimate = mean(values.tolist())
    expected = stats.norm.interval(0.95, values.mean(), stats.sem(values))
    assert (estimate.low, estimate.high) == pytest.approx(expected)


@quick
@given(st.lists(st.tuples(st.booleans(), st.booleans()), min_size=1, max_size=200))
def test_the_paired_test_is_scipys_binomial_test_on_the_disagreements(outcomes):
    first, second = zip(*outcomes, strict=True)
    comparison = compare(records(first), records(second))
    wins, losses = outcomes.count((True, False)), outcomes.count((False, True))
    assert comparison.only_first == [f"w{i}" for i, pair in enumerate(outcomes) if pair == (True, False)]
    assert len(comparison.only_second) == losses
    assert comparison.gain.value == pytest.approx(np.mean(first) - np.mean(second))
    assert comparison.p_value == pytest.approx(
        stats.binomtest(wins, wins + losses).pvalue if wins + losses else 1
    )


def test_a_paired_test_refuses_different_words():
    with pytest.raises(ValueError, match="same words"):
        compare(records([True, False]), records([True, False])[::-1])


def test_calibration_follows_the_plain_formula():
    random = np.random.default_rng(0)
    confidence = random.random(1000)
    right = random.random(1000) < confidence**2
    result = calibration(records(right.tolist(), confidence.tolist()))
    order = np.argsort(-confidence)
    gaps = (confidence - right)[order].reshape(10, 100).mean(axis=1)
    assert result.error == pytest.approx(np.abs(gaps).mean())
    assert result.surest_fifth == pytest.approx(right[order[:200]].mean())
    for cut in result.cuts:
        kept = confidence >= cut.confidence
        assert (cut.coverage, cut.precision) == pytest.approx((kept.mean(), right[kept].mean()))


def test_calibration_does_not_depend_on_the_order_of_equally_sure_words():
    result = calibration(records([True] * 50 + [False] * 50, [0.5] * 100))
    assert (result.error, result.surest_fifth) == (0, 0.5)


def test_words_that_the_model_was_given_do_not_count_towards_calibration():
    given_words = records([True] * 100, [1.0] * 100, seen=True)
    result = calibration([*given_words, *records([False] * 20, [0.4] * 20)])
    assert (result.error, result.surest_fifth) == pytest.approx((0.4, 0))
    assert calibration(given_words) is None


def test_unanswered_words_cap_the_coverage():
    result = calibration(records([True] * 20 + [False] * 20, [0.9] * 20 + [None] * 20))
    assert (result.cuts[-1].coverage, result.cuts[-1].precision) == (0.5, 1)
