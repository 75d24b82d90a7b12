import re
import shutil

import made_up_texts as made_up
import numpy as np
import pytest
from openpyxl import load_workbook
from twins import twins

import rarelex
from rarelex import RarelexError, Translator
from rarelex.cli import main
from rarelex.jobs.fitting import training

NOT_IN_BOTH_TEXTS = [("qqq", made_up.translation(made_up.NOUNS[0])), (f"the {made_up.NOUNS[0]}", "qqq")]


@pytest.fixture(scope="module", autouse=True)
def one_thread():
    """Training on several gives other vectors each time."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("OMP_NUM_THREADS", "1")
        yield


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("texts")
    seeds = made_up.seeds(305) + [(verb, made_up.translation(verb)) for verb in made_up.VERBS]
    seeds += NOT_IN_BOTH_TEXTS
    dev = [(noun + "s", made_up.translation(noun + "s")) for noun in made_up.NOUNS[:150]]
    rarelex.fit(
        *made_up.write(folder), text=True, seeds=seeds, dev=dev, mapping="whitened", out=folder / "model"
    )
    assert sorted(path.name for path in folder.iterdir()) == ["model", "source.txt", "target.txt"]
    return folder / "model"


def test_the_saved_model_translates_rare_words_and_phrases(model):
    results = Translator.load(model).translate([*made_up.RARE, *made_up.PHRASES], k=1)
    assert np.mean([best.target == made_up.translation(term) for term, (best,) in results.items()]) > 0.85
    assert "context" in {best.origin for (best,) in results.values()}


def test_the_ranker_learns_only_from_seeds_that_both_texts_have(model):
    """Having no vector, these two would be the first to be held out."""
    told = Translator.load(model).supervision
    assert len(told.held_out) >= 100
    assert set(NOT_IN_BOTH_TEXTS) <= set(told.taught)


def test_mined_rows_are_new_terms_with_their_forms_counts_and_examples(model):
    entries, (source, target) = rarelex.mine(model, top=40), made_up.texts()
    assert len(entries) == 40
    new = {*made_up.NOUNS[305:], *made_up.RARE, *made_up.PHRASES}
    assert {entry.term.removesuffix("s") for entry in entries} <= new
    assert len({entry.term.removesuffix("s") for entry in entries}) == 40
    assert any(entry.forms == (entry.term + "s",) for entry in entries)
    for entry in entries:
        assert entry.translation == made_up.translation(entry.term)
        assert entry.term in entry.source_example and entry.source_example in source
        assert entry.translation in entry.target_example.lower() and entry.target_example in target
        assert entry.source_count == len(
            re.findall(rf"\b({'|'.join([entry.term, *entry.forms])})\b", " ".join(source))
        )


def test_counts_select_the_rare_terms(model):
    entries = rarelex.mine(model, min_count=3, max_count=3)
    assert {entry.source_count for entry in entries} == {3}
    assert len({entry.term for entry in entries} & set(made_up.RARE)) >= 15


def test_a_review_changes_the_next_sheet(model, tmp_path, monkeypatch):
    model, sheet, glossary = (
        shutil.copytree(model, tmp_path / "model"),
        tmp_path / "a.xlsx",
        tmp_path / "g.tsv",
    )
    main_ok("mine", model, "--out", sheet, "--top", 10)
    with pytest.raises(RarelexError, match="no verdict"):
        rarelex.review(sheet, model=model)
    workbook = load_workbook(sheet)
    (accepted, rejected, corrected), rows = workbook.active["A2:C4"], workbook.active["A2:B4"]
    offered = [(term.value, translation.value) for term, translation in rows]
    accepted[2].value, rejected[2].value, corrected[1].value = "yes", "no", "поправка"
    workbook.save(sheet)

    monkeypatch.delattr(training, "train_vectors")
    main_ok("review", sheet, "--model", model, "--out", glossary, "--format", "deepl")
    assert glossary.read_text(encoding="utf-8").splitlines() == [
        "\t".join(offered[0]),
        f"{offered[2][0]}\tпоправка",
    ]
    translator = Translator.load(model)
    results = translator.translate([term for term, _ in offered], k=50)
    assert [(found[0].origin == "dictionary") for found in results.values()] == [True, False, True]
    assert all(answer.target != old for term, old in offered[1:] for answer in results[term])
    assert offered[0][0] in translator.supervision.unseen.answers
    assert not {offered[0][0], offered[2][0]} & {entry.term for entry in rarelex.mine(model)}

    reviewed = sheet.read_bytes()
    with pytest.raises(RarelexError, match="review"):
        rarelex.mine(tmp_path / "not even loaded", sheet)
    assert sheet.read_bytes() == reviewed

    rejected[2].value = "yes"
    workbook.save(sheet)
    rarelex.review(sheet, model=model)
    assert Translator.load(model).translate(offered[1][0])[offered[1][0]][0].target == offered[1][1]


def main_ok(*arguments):
    with pytest.raises(SystemExit, match="0"):
        main(list(map(str, arguments)))


def test_a_model_without_text_answers_alike(model, tmp_path):
    Translator.load(model).without_text().save(tmp_path / "bare")
    texts = Translator.load(tmp_path / "bare").texts
    assert len(texts.source.written) == len(texts.target.written) == 0
    full, bare = (rarelex.mine(folder, top=20) for folder in (model, tmp_path / "bare"))
    assert [(e.term, e.translation, e.confidence) for e in bare] == [
        (e.term, e.translation, e.confidence) for e in full
    ]
    assert not any(entry.source_example or entry.target_example for entry in bare)


def test_swapped_seeds_are_refused_before_the_training(tmp_path, monkeypatch):
    monkeypatch.delattr(training, "train_vectors")
    with pytest.raises(RarelexError, match="swapped"):
        rarelex.fit(*made_up.write(tmp_path), text=True, seeds=[pair[::-1] for pair in made_up.seeds()])


def test_a_model_of_vectors_alone_can_be_mined():
    source, target, pairs = twins()
    translator = rarelex.fit(source, target, seeds=pairs[:300], preset="procrustes")
    entries = rarelex.mine(translator, top=20)
    assert len(entries) == 20
    assert {(entry.term, entry.translation) for entry in entries} <= set(pairs[300:])
    with pytest.raises(RarelexError, match="no word counts"):
        rarelex.mine(translator, max_count=5)
