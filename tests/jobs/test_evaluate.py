import json

import numpy as np
import pytest

from rarelex.cli import main
from rarelex.core import Dictionary, RarelexError, RarelexWarning, Review
from rarelex.jobs.evaluate import evaluate
from rarelex.jobs.fit import fit

SIZE, SEEDS = 400, 150
PAIRS = [(f"word{i}", f"Wort{i}") for i in range(SIZE)]
GOLD = [*PAIRS[SEEDS:], ("word399", "Wort7"), ("unknown", "Wort1"), ("word200", "unbekannt")]


def fitted(retrieval, **flags):
    random = np.random.default_rng(0)
    source = random.normal(size=(SIZE, 16))
    rotation = np.linalg.qr(random.normal(size=(16, 16)))[0]
    target = source @ rotation + random.normal(size=(SIZE, 16)) * np.linspace(0.1, 1.2, SIZE)[:, None]
    sides = zip(zip(*PAIRS, strict=True), (source, target), strict=True)
    return fit(*sides, seeds=PAIRS[:SEEDS], preset="procrustes", retrieval=retrieval, **flags)


@pytest.fixture(scope="module")
def model():
    return fitted("nn")


@pytest.mark.parametrize("retrieval", ["nn", "csls"])
def test_scores_and_margins_equal_those_of_the_dense_matrix(retrieval):
    model = fitted(retrieval)
    space = model.spaces[0]
    scores = (space.source.vectors @ space.target.vectors.T - space.search.penalty)[SEEDS:]
    right = np.eye(SIZE, dtype=bool)[SEEDS:]
    right[-1, 7] = True
    best_right = np.where(right, scores, -np.inf).max(axis=1)
    ranks = (scores > best_right[:, None]).sum(axis=1) + 1

    evaluation = evaluate(model, GOLD)

    words = SIZE - SEEDS + 1
    assert evaluation.scores.words == words
    assert 0.3 < evaluation.scores.p_at_1.value == (ranks == 1).sum() / words < 0.9
    assert evaluation.scores.p_at_5.value == (ranks <= 5).sum() / words
    assert evaluation.scores.mrr.value == pytest.approx((1 / ranks[ranks <= 10]).sum() / words)
    assert evaluation.subsets["covered"].p_at_1.value == (ranks == 1).mean()
    margins = best_right - np.where(right, -np.inf, scores).max(axis=1)
    assert [record.margin for record in evaluation.records[:-1]] == pytest.approx(margins, abs=1e-5)
    unknown = evaluation.records[-1]
    assert (unknown.band, unknown.margin, unknown.right) == ("no vector", None, False)


def test_case_and_order_of_the_gold_file_change_no_figure(model):
    shouted = [(source.upper(), target.upper()) for source, target in reversed(GOLD)]
    ours, theirs = evaluate(model, GOLD), evaluate(model, shouted)
    assert set(map(repr, (r.answers for r in ours.records))) == set(
        map(repr, (r.answers for r in theirs.records))
    )
    assert ours.scores.p_at_1 == theirs.scores.p_at_1
    assert ours.signature == theirs.signature


def test_the_signature_changes_with_the_data_and_the_settings(model):
    reviewed = model.reviewed(Review(rejected=Dictionary.of([("word200", "Wort3")])))
    models = [model, fitted("csls"), fitted("nn", edit="with"), reviewed]
    signatures = [evaluate(model, GOLD[1:]).signature, *(evaluate(each, GOLD).signature for each in models)]
    assert len(set(signatures)) == 5


def test_seed_words_are_reported_and_scored_apart(model):
    with pytest.warns(RarelexWarning, match="150 of the 400 words .* seeds"):
        evaluation = evaluate(model, PAIRS)
    assert evaluation.subsets["seen"].words == SEEDS
    assert evaluation.subsets["unseen"].p_at_1 == evaluate(model, PAIRS[SEEDS:]).scores.p_at_1


@pytest.mark.parametrize(
    ("gold", "guess"),
    [
        ([(target, source) for source, target in GOLD], "swapped"),
        ([(source, f"mot{source}") for source, _ in GOLD], "target vocabulary lacks .* pair of languages"),
        (
            [(f"mot{source}", target) for source, target in GOLD],
            "source vocabulary lacks .* pair of languages",
        ),
    ],
)
def test_a_warning_guesses_the_mistake(model, gold, guess):
    with pytest.warns(RarelexWarning, match=guess) as caught:
        assert evaluate(model, gold).scores.p_at_1.value == 0
    assert len(caught) == 1


def test_an_empty_gold_is_refused(model):
    with pytest.raises(RarelexError, match="no pairs"):
        evaluate(model, [])


def test_the_report_never_replaces_a_file_of_another_kind(model, tmp_path):
    gold = tmp_path / "gold.txt"
    gold.write_text("word200 Wort200\n", encoding="utf-8")
    with pytest.raises(RarelexError, match=r"End it in \.html"):
        evaluate(model, gold, report=gold)
    assert gold.read_text(encoding="utf-8") == "word200 Wort200\n"


def test_against_lists_the_words_that_each_alone_gets_right(model):
    other = fitted("csls")
    ours, theirs = ({r.source for r in evaluate(m, GOLD).records if r.right} for m in (model, other))
    comparison = evaluate(model, GOLD, against=other).comparison
    assert set(comparison.only_first) == ours - theirs != set()
    assert set(comparison.only_second) == theirs - ours != set()


def test_the_command_prints_the_same_figures_as_a_table_and_as_json(model, tmp_path, capsys):
    model.save(tmp_path / "model")
    fitted("csls").save(tmp_path / "other")
    (tmp_path / "gold.tsv").write_text("".join(f"{s}\t{t}\n" for s, t in GOLD), encoding="utf-8")
    command = [
        "evaluate",
        str(tmp_path / "model"),
        str(tmp_path / "gold.tsv"),
        "--against",
        str(tmp_path / "other"),
    ]
    printed = []
    for flags in (["--json"], ["--report", str(tmp_path / "report.html")]):
        with pytest.raises(SystemExit, match="0"):
            main([*command, *flags])
        printed.append(capsys.readouterr().out)
    figures, table = json.loads(printed[0]), printed[1]
    assert figures["p_at_1"]["value"] == evaluate(model, GOLD).scores.p_at_1.value
    accuracy = f"{100 * figures['p_at_1']['value']:.1f}"
    assert table.splitlines()[1].split()[:4] == ["All", "words", "251", accuracy]
    assert f"Only the other gets {len(figures['comparison']['only_second'])} words right" in table
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert f"<strong>{accuracy}<" in page
    assert str(tmp_path) not in page
