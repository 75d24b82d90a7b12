import json

import numpy as np
import pytest

from rarelex.evaluation import Evaluation, Record
from rarelex.evaluation.hubness import occurrence
from rarelex.evaluation.records import spelt_alike
from rarelex.jobs.inflections import with_inflections
from rarelex.language import Language

RECORDS = [
    Record("house", ["haus", "gebäude"], ["gebäude", "haus"], "frequent", margin=0.2, seen=True),
    Record("hotel", ["hotel"], ["hotel"], "frequent", margin=0.1),
    Record("storm", ["sturm"], ["stürme", "sturm"], "frequent", margin=-0.06, other_form=True),
    Record("tub", ["wanne"], ["ding", "a", "b", "c", "d", "wanne"], "rare", margin=-0.2),
    Record("sled", ["schlitten"], ["ding"], "rare", margin=-0.3),
    Record("gnu", ["gnu"], ["ding"], "rare", gold_attested=False),
    Record("owl", ["eule"], ["taube"], "rare", margin=-0.1),
    Record("glutenins", ["glutenine"], [], "no vector", has_vector=False),
]
EVALUATION = Evaluation(RECORDS, ["frequent", "empty", "rare", "no vector"], "signature")


def test_every_word_counts_even_without_an_answer():
    scores = EVALUATION.scores
    assert [e.value for e in (scores.p_at_1, scores.p_at_5, scores.p_at_10)] == [2 / 8, 3 / 8, 4 / 8]
    assert scores.mrr.value == pytest.approx((1 + 1 + 1 / 2 + 1 / 6) / 8)
    assert (scores.copy, scores.coverage) == (2 / 8, 6 / 8)


def test_subsets_are_scored_apart():
    accuracy = {name: (scores.words, scores.p_at_1.value) for name, scores in EVALUATION.subsets.items()}
    assert accuracy == {
        "covered": (6, 2 / 6),
        "copy_is_wrong": (6, 1 / 6),
        "seen": (1, 1),
        "unseen": (7, 1 / 7),
    }


def test_bands_keep_their_order_and_skip_the_empty():
    bands = EVALUATION.bands
    assert [(name, scores.words) for name, scores in bands.items()] == [
        ("frequent", 3),
        ("rare", 4),
        ("no vector", 1),
    ]
    assert bands["rare"].margin.value == pytest.approx(-0.2)
    assert bands["no vector"].margin is None
    assert [scores.n_1.tail for scores in bands.values()] == [0, 1, 0]


def test_each_error_has_the_first_kind_that_fits():
    assert EVALUATION.hubs == {"ding": ["tub", "sled", "gnu"]}
    assert EVALUATION.errors == {
        "no vector": 1,
        "answer not in the vocabulary": 1,
        "wrong inflection": 1,
        "hub": 2,
        "other": 1,
    }


def test_the_right_answer_to_many_words_is_no_hub():
    synonyms = [
        Record(word, ["auto"], ["auto"], "band") for word in ("car", "auto", "automobile", "motorcar")
    ]
    assert Evaluation(synonyms, ["band"], "").hubs == {}


def test_the_share_of_close_pairs_counts_pairs():
    # house and haus, at a distance of 3 / 9, are just too far apart.
    assert EVALUATION.close_pairs == 4 / 9
    assert spelt_alike("abcdefghij", "abcdefgxyz")
    assert not spelt_alike("abcdefghij", "abcdefwxyz")


@pytest.mark.parametrize("k", [1, 3])
def test_k_occurrence_follows_equation_3(k):
    best = np.argsort(np.random.default_rng(0).random((60, 40)) ** 3 + np.linspace(0, 0.3, 40), axis=1)
    records = [Record("", [], [str(target) for target in row], "") for row in best]
    n_k = np.array([(best[:, :k] == target).any(axis=1).sum() for target in range(40)])
    result = occurrence(records, k)
    assert result.tail == (n_k > 2).sum() > 0
    assert dict(result.histogram) == {n: (n_k == n).sum() for n in set(n_k) - {0}}


@pytest.mark.parametrize(
    ("code", "answer", "gold", "expected"),
    [
        ("de", "schneestürme", "schneesturm", True),
        ("de", "ging", "gehen", True),
        ("ru", "горячей воды", "горячая вода", True),
        ("de", "leiter", "leitung", False),
        ("de", "tag", "tag", False),
        ("", "badezimmer", "badewanne", False),
    ],
)
def test_inflections_are_told_by_their_dictionary_form(code, answer, gold, expected):
    records = [Record("x", [gold], [answer], "rare"), Record("y", [gold], [], "rare")]
    assert [record.other_form for record in with_inflections(records, Language(code))] == [expected, False]


def test_the_plain_form_is_json_and_holds_the_comparison():
    other = [
        Record(r.source, r.gold, ["eule", "hotel"][: 1 + i % 2][-1:], r.band) for i, r in enumerate(RECORDS)
    ]
    against = Evaluation(other, EVALUATION.band_names, "other")
    both = Evaluation(RECORDS, EVALUATION.band_names, "signature", against)
    plain = json.loads(json.dumps(both.to_dict(), allow_nan=False))
    assert (plain["p_at_1"]["value"], plain["against"]["signature"]) == (0.25, "other")
    assert (plain["comparison"]["only_first"], plain["comparison"]["only_second"]) == (["house"], ["owl"])
    assert [pair[0].source for pair in both.disagreements] == ["house", "owl"]
    assert (plain["records"][2]["rank"], plain["records"][2]["error"]) == (2, "wrong inflection")
