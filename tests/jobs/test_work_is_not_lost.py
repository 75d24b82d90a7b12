"""The slips that once cost people their verdicts or their files. `released/` was written by version 0.1."""

import gc
import itertools
import resource
import shutil
import subprocess
import sys
import threading
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from reviewer import clear, delete, edit, pairs_of, rewrite, rows_of, sort
from twins import twins

import rarelex
from rarelex import RarelexError, RarelexWarning, Translator
from rarelex.core import Embeddings, Entry, Ruling, Verdict, Vocabulary
from rarelex.formats.terms.dictionaries import read_dictionary
from rarelex.formats.terms.glossaries import write_glossary
from rarelex.formats.terms.words import read_words
from rarelex.formats.vectors.files import read_vectors, write_vectors
from rarelex.jobs.termbase import termbase
from rarelex.store.termbase import Termbase

RELEASED = Path(__file__).with_name("released")
OFFERS = pairs_of(RELEASED / "review.xlsx")
MARKS = {"C2": "yes", "C3": "no", "C4": "no", "B5": "поправка", "C20": "yes", "C21": "no"}
ACCEPTED = {OFFERS[0], (OFFERS[3][0], "поправка"), OFFERS[18]}
REJECTED = {OFFERS[1], OFFERS[2], OFFERS[3], OFFERS[19]}


def languages():
    """Vectors whose rarest words are those of the released sheet."""
    (sources, first), (targets, second), pairs = twins(seed=7)
    terms, translations = zip(*OFFERS, strict=True)
    kept = len(sources) - len(OFFERS)
    return ([*sources[:kept], *terms], first), ([*targets[:kept], *translations], second), pairs[:400]


@pytest.fixture(scope="module")
def fitted(tmp_path_factory):
    source, target, seeds = languages()
    rarelex.fit(
        source, target, seeds=seeds, preset="procrustes", out=(out := tmp_path_factory.mktemp("m") / "model")
    )
    return out


@pytest.fixture
def model(fitted, tmp_path):
    return shutil.copytree(fitted, tmp_path / "model")


@pytest.fixture(params=["released", "current"])
def sheet(request, tmp_path):
    path = tmp_path / "review.xlsx"
    if request.param == "released":
        shutil.copy(RELEASED / "review.xlsx", path)
    else:
        write_glossary([Entry(*pair, 0.9) for pair in OFFERS], path)
    return edit(path, **MARKS)


def verdicts(review):
    return set(review.accepted), set(review.rejected)


def best(model, term):
    return Translator.load(model).translate(term, k=1)[term][0].target


def test_a_sheet_is_learned(sheet, model):
    assert best(model, OFFERS[1][0]) == OFFERS[1][1]
    assert verdicts(rarelex.review(sheet=sheet, model=model)) == (ACCEPTED, REJECTED)
    assert best(model, OFFERS[3][0]) == "поправка"
    assert best(model, OFFERS[1][0]) != OFFERS[1][1]


def test_two_reviews_at_once_both_count(model, tmp_path):
    start = threading.Barrier(4)

    def review(row):
        sheet = edit(
            shutil.copy(RELEASED / "review.xlsx", tmp_path / f"{row}.xlsx"), **{f"B{row + 2}": f"слово{row}"}
        )
        start.wait()
        rarelex.review(sheet, model=model)

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(review, range(4)))
    assert [best(model, term) for term, _ in OFFERS[:4]] == [f"слово{row}" for row in range(4)]


@pytest.mark.parametrize("rows", [slice(1, None), slice(1, 6)])
@pytest.mark.parametrize("columns", [slice(0, 3), slice(0, 2), slice(1, 3), slice(1, 2)])
def test_a_partly_sorted_sheet_is_refused_with_its_rows(sheet, model, columns, rows):
    sort(sheet, columns, rows)
    for job in (
        lambda: rarelex.review(sheet),
        lambda: rarelex.review(sheet, model=model),
        lambda: read_dictionary(sheet),
    ):
        with pytest.raises(RarelexError, match=r"row \d.* only some columns sorted"):
            job()
    assert not Termbase(model).revision()


def test_a_sort_of_the_terms_alone_is_refused(sheet):
    with pytest.raises(RarelexError, match="only some columns sorted"):
        rarelex.review(sort(sheet, slice(0, 1)))


def test_the_refusal_names_a_way_out(sheet):
    edit(sheet, C5="yes")
    delete(sort(sheet, slice(0, 3)), "offered", "as offered")
    with pytest.warns(RarelexWarning, match="only if it is marked yes"):
        assert verdicts(rarelex.review(sheet)) == (ACCEPTED, REJECTED - {OFFERS[3]})


def test_cleared_offers_turn_no_row_into_an_accepted_one(sheet):
    if "as offered" in rows_of(clear(sheet, "offered"))[0]:
        assert verdicts(rarelex.review(sheet)) == (ACCEPTED, REJECTED)
    with pytest.raises(RarelexError, match="is empty in row 3, row 4, row 5"):
        rarelex.review(clear(sheet, "as offered"))


def test_a_header_sorted_into_the_middle_hides_no_verdict(sheet):
    header, *rows = rows_of(sheet)
    assert verdicts(rarelex.review(rewrite(sheet, [*rows[:16], header, *rows[16:]]))) == (ACCEPTED, REJECTED)
    assert verdicts(rarelex.review(rewrite(sheet, [*rows, header]))) == (ACCEPTED, REJECTED)


def test_a_corrected_typo_is_gone(sheet, model, tmp_path):
    rarelex.review(sheet, model=model)
    rarelex.review(edit(sheet, B5="поправочка"), model=model)
    term = OFFERS[3][0]
    assert [a.target for a in Translator.load(model).translate(term)[term] if a.origin == "dictionary"] == [
        "поправочка"
    ]
    termbase(model, tmp_path / "all.tsv")
    assert read_dictionary(tmp_path / "all.tsv").answers[term] == ["поправочка"]


def test_of_several_sheets_the_later_counts_and_one_bad_sheet_stops_all(sheet, model, tmp_path):
    later = edit(shutil.copy(RELEASED / "review.xlsx", tmp_path / "later.xlsx"), C2="no", C3="perhaps")
    with pytest.raises(RarelexError, match="cell C3"):
        rarelex.review([sheet, later], model=model)
    assert not Termbase(model).revision()
    swapped = {OFFERS[0], OFFERS[1]}
    expected = ACCEPTED ^ swapped, REJECTED ^ swapped
    assert verdicts(rarelex.review([sheet, edit(later, C3="yes")], model=model)) == expected
    assert verdicts(Termbase(model).review()) == expected


def test_a_sheet_of_the_other_direction_is_refused(sheet, tmp_path):
    source, target, seeds = languages()
    rarelex.fit(
        target, source, seeds=[pair[::-1] for pair in seeds], preset="procrustes", out=tmp_path / "back"
    )
    with pytest.raises(RarelexError, match="other direction"):
        rarelex.review(sheet, model=tmp_path / "back")
    assert not Termbase(tmp_path / "back").revision()


def test_a_sheet_of_another_target_language_is_refused(model, tmp_path):
    write_glossary([Entry(term, "λέξη" + term, 0.9) for term, _ in OFFERS], tmp_path / "greek.xlsx")
    with pytest.raises(RarelexError, match="another language"):
        rarelex.review(edit(tmp_path / "greek.xlsx", C2="yes"), model=model)


def test_words_that_the_model_never_saw_are_learned_with_a_warning(model, tmp_path):
    write_glossary([Entry(term + "x", offer, 0.9) for term, offer in OFFERS], tmp_path / "own.xlsx")
    with pytest.warns(RarelexWarning, match="knows 0 of its 24 terms"):
        rarelex.review(edit(tmp_path / "own.xlsx", B2="поправка"), model=model)
    assert best(model, OFFERS[0][0] + "x") == "поправка"


def test_the_accepted_rows_are_a_plain_list_of_pairs(sheet, tmp_path):
    rarelex.review(edit(sheet, B5="раз; два", C20=None), out=tmp_path / "g.tsv")
    rows = [("source", "target"), OFFERS[0], (OFFERS[3][0], "раз"), (OFFERS[3][0], "два")]
    assert (tmp_path / "g.tsv").read_text("utf-8").splitlines() == ["\t".join(row) for row in rows]


def test_the_workbook_of_accepted_rows_serves_as_seeds(sheet, tmp_path):
    rarelex.review(sheet, out=tmp_path / "accepted.xlsx")
    assert set(read_dictionary(tmp_path / "accepted.xlsx")) == ACCEPTED
    assert list(read_dictionary(RELEASED / "accepted.xlsx")) == OFFERS[:3]
    with pytest.raises(RarelexError, match="no accepted row"):
        read_dictionary(RELEASED / "review.xlsx")


def test_no_output_overwrites_someones_work(model, tmp_path):
    Termbase(model).add([Verdict(Ruling.ACCEPTED, *OFFERS[0])], "test")
    theirs = {
        "glossary.tbx": "<martif/>",
        "seeds.tsv": "1 2\nhouse Haus\n",
        "counts.txt": "house 12\n",
        "page.html": "<p>",
    }
    for name, content in theirs.items():
        (tmp_path / name).write_text(content)
    sheet = edit(shutil.copy(RELEASED / "review.xlsx", tmp_path / "review.xlsx"), C2="yes")
    before = {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}
    for out in filter(before.get, before):
        for job in (
            lambda out: rarelex.train("not even read", out),
            lambda out: rarelex.mine(model, out, format="tsv"),
            lambda out: rarelex.review(sheet, out=out, format="tsv"),
            lambda out: termbase(model, out, format="tsv"),
            lambda out: rarelex.evaluate(model, OFFERS, report=out),
            lambda out: rarelex.export(model, out),
            lambda out: rarelex.export(model, out.parent),
        ):
            with pytest.raises(RarelexError, match=r"overwritten|own file|mislead|web page|folder"):
                job(out)
    assert before == {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}


@pytest.mark.parametrize("name", ["out.vec", "out.bin", "out.vec.gz"])
def test_vectors_replace_vectors(tmp_path, name):
    for word in ("old", "new"):
        write_vectors(Embeddings(Vocabulary([word]), np.full((1, 4), 0.3, np.float32)), tmp_path / name)
    assert list(read_vectors(tmp_path / name).vocabulary.words) == ["new"]


def test_a_full_disk_while_mine_writes_is_one_line(model, tmp_path):
    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    # Picking terms would fill the disk sooner: the recogniser of languages unpacks itself into a file.
    (terms := tmp_path / "terms.txt").write_text("word")
    mine = ["mine", model, "--terms", terms, "--out", tmp_path / "new.xlsx"]
    command = [sys.executable, "-B", "-m", "rarelex", *mine]
    run = subprocess.run(command, preexec_fn=fill, capture_output=True, text=True)
    assert (run.returncode, run.stderr.count("\n")) == (2, 1) and "Cannot write" in run.stderr
    assert sorted(path.name for path in tmp_path.iterdir()) == ["model", "terms.txt"]


@pytest.mark.filterwarnings("error::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("name", ["new.xlsx", "new.tbx"])
def test_ctrl_c_at_any_moment_of_writing_leaves_the_whole_file_or_none(tmp_path, name):
    def write(path, last_call):
        calls = itertools.count()

        def interrupt(frame, event, argument):
            if next(calls) == last_call and all(
                f.f_code.co_name != "__del__" for f, _ in traceback.walk_stack(frame)
            ):
                raise KeyboardInterrupt

        sys.settrace(interrupt)
        try:
            write_glossary([Entry(*pair) for pair in OFFERS[:2]], path, languages=("en", "ru"))
        finally:
            sys.settrace(None)
        return next(calls)

    write(tmp_path / "first" / name, None)
    total = write(tmp_path / "whole" / name, None)
    for moment in range(0, total, total // 30):
        with suppress(KeyboardInterrupt):
            write(path := tmp_path / str(moment) / name, moment)
        assert not path.exists() or read_words(path) == [term for term, _ in OFFERS[:2]]
    gc.collect()
    assert len(list(tmp_path.glob(f"*/{name}"))) < 10
