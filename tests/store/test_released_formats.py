"""The archives hold a release's tiny models of made-up languages, and sheets. Never regenerate one."""

import json
import tarfile
from pathlib import Path

import pytest
from twins import twins

import rarelex
from rarelex import Translator
from rarelex.store.termbase import Termbase


def unpacked(name, folder):
    with tarfile.open(Path(__file__).with_name(name)) as archive:
        archive.extractall(folder, filter="data")
    return folder


@pytest.fixture
def released(tmp_path):
    return unpacked("format-1.tar.xz", tmp_path)


@pytest.fixture(params=["reviewed", "baseline"])
def reviewed(request, tmp_path):
    expected = json.loads((unpacked("format-1-reviewed.tar.xz", tmp_path) / "expected.json").read_bytes())
    return tmp_path / request.param, expected[request.param]


def assert_answers(model, expected):
    for word, answers in expected.items():
        found = Translator.load(model).translate(word, k=len(answers))[word]
        assert [(a.target, a.origin) for a in found] == [tuple(answer[:2]) for answer in answers]
        for answer, (_, _, *figures) in zip(found, answers, strict=True):
            assert [answer.score, answer.confidence] == pytest.approx(figures, abs=1e-2), (model, word)


def assert_verdicts(review, expected):
    assert sorted(map(list, review.accepted)) == sorted(expected["accepted"])
    assert sorted(map(list, review.rejected)) == sorted(expected["rejected"])


@pytest.mark.parametrize("name", ["default", "ensemble", "text", "without-text"])
def test_a_model_gives_the_same_answers_and_facts_before_and_after_it_is_saved_anew(released, name):
    model, answers = released / name, json.loads((released / "answers.json").read_bytes())[name]
    info = json.loads((model / "rarelex.json").read_bytes())["model"]["fields"]["info"]["json"]
    for _ in range(2):
        assert_answers(model, {word: found[:1] for word, found in answers.items()})
        loaded = Translator.load(model)
        assert {key: loaded.info[key] for key in info} == info
        assert list(loaded.review.accepted) == [("mosobete", "Korrigiert")] * (name == "default")
        loaded.save(model)
    assert json.loads((model / "rarelex.json").read_bytes())["format"] == 2


def test_opening_applies_the_verdicts_and_writes_nothing(reviewed):
    model, expected = reviewed
    before = set(model.iterdir())
    assert_answers(model, expected["answers"])
    assert_verdicts(Translator.load(model).review, expected)
    assert set(model.iterdir()) == before


@pytest.mark.parametrize("elsewhere", [False, True])
def test_saving_moves_the_verdicts_into_the_termbase(reviewed, elsewhere):
    model, expected = reviewed
    place = model.with_name("copy") if elsewhere else model
    Translator.load(model).save(place)
    assert_verdicts(Termbase(place).review(), expected)
    assert_answers(place, expected["answers"])


def test_a_refit_keeps_the_verdicts_and_removes_only_the_files_that_were_listed(reviewed):
    model, expected = reviewed
    (model / "2025-glossary.txt").write_text("mine")
    source, target, pairs = twins(500, 8, 0.1, cognates=True)
    fitted = rarelex.fit(source, target, seeds=pairs[:100], preset="procrustes", out=model)
    assert fitted.translate("nova frazo")["nova frazo"][0].target == "новая фраза"
    assert_verdicts(Translator.load(model).review, expected)
    assert [file.name for file in model.glob("*-*")] == ["2025-glossary.txt"]


def test_its_sheet_still_reads(reviewed):
    model, expected = reviewed
    assert_verdicts(rarelex.review(model.with_suffix(".xlsx")), expected)


def test_a_damaged_file_is_noticed(released):
    file = next((released / "default").glob("*-vectors.npy"))
    file.write_bytes(file.read_bytes()[:-1] + b"#")
    with pytest.raises(rarelex.RarelexError, match="damaged"):
        Translator.load(released / "default")
