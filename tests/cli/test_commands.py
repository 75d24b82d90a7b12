import json
import os
import signal
import subprocess
import sys

import numpy as np
import pytest
import twins
from gensim.models import KeyedVectors

from rarelex import Translator
from rarelex.cli import main

FIT = ["fit", "source.vec", "target.vec", "--seeds", "seeds.tsv"]


@pytest.fixture(scope="module")
def job(tmp_path_factory):
    folder = tmp_path_factory.mktemp("my wörds")
    test = twins.write(folder)
    subprocess.run([sys.executable, "-m", "rarelex", *FIT, "--out", "model"], cwd=folder, check=True)
    return folder, test


@pytest.fixture
def run(job, monkeypatch, capsys):
    monkeypatch.chdir(job[0])

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main(list(map(str, arguments)))
        return stop.value.code, *capsys.readouterr()

    return run


def test_tsv_is_the_default_off_a_terminal(run, job):
    source, target = job[1][0]
    code, out, _ = run("translate", "model", source, "-k", 2)
    header, first, second = (line.split("\t") for line in out.splitlines())
    assert (code, header) == (0, ["source", "rank", "target", "score", "confidence", "origin", "attested"])
    assert (first[:3], first[6], second[1]) == ([source, "1", target], "true", "2")
    assert float(first[4]) > 0.5 > float(second[4])


def test_json_explains_words_from_a_file(run, job, tmp_path):
    (tmp_path / "words.txt").write_text("\r\n".join(s for s, _ in job[1][:3]), encoding="utf-16")
    _, out, _ = run(
        "translate", "model", "--words", tmp_path / "words.txt", "-k", 1, "--format", "json", "--explain"
    )
    assert [(row["source"], row["target"]) for row in json.loads(out)] == job[1][:3]
    assert all(row["evidence"]["vectors"] > 0 for row in json.loads(out))


def test_a_table_shows_markup_as_text(run):
    assert "[bold]x[/]" in run("translate", "model", "[bold]x[/]", "--format", "table")[1]


def test_a_word_with_no_translation_gets_one_warning_and_no_row(run, job, tmp_path):
    run(*FIT, "--preset", "procrustes", "--out", tmp_path / "plain")
    code, out, err = run("translate", tmp_path / "plain", "zzz", job[1][0][0], "yyy", "-k", 1)
    (row,) = (line.split("\t") for line in out.splitlines()[1:])
    assert (code, row[2], row[4]) == (0, job[1][0][1], "")
    assert err == "Warning: No translation for 2 of 3 words: 'zzz', 'yyy'\n"


def test_a_warning_names_the_filter_or_the_flag_that_was_meant(run, job):
    assert "passes the filters" in run("translate", "model", job[1][0][0], "--min-confidence", 1)[2]
    assert "--words" in run("translate", "model", "words.txt")[2]
    assert "model: it is a folder" in run("evaluate", "seeds.tsv", "model")[2]


def test_space_may_be_repeated(run, tmp_path):
    more = ["--space", "source.vec", "target.vec"]
    run(*FIT, *more, *more, "--preset", "procrustes", "--out", tmp_path / "three")
    assert len(Translator.load(tmp_path / "three").spaces) == 3


def test_exported_vectors_translate_in_gensim(run, job, tmp_path):
    run("export", "model", "--out", tmp_path / "aligned")
    source, target = (
        KeyedVectors.load_word2vec_format(tmp_path / f"aligned/{n}.vec") for n in ("source", "target")
    )
    assert np.mean([target.similar_by_vector(source[s], 1)[0][0] == t for s, t in job[1]]) > 0.9


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["fit", "missing.vec", "target.vec", "--out", "model"], "missing.vec"),
        (["fit", "target.vec", "source.vec", "--seeds", "seeds.tsv", "--out", "model"], "swapped"),
        (["fit", "missing.vec", "target.vec", "--out", "seeds.tsv/model"], "seeds.tsv"),
        (["fit", "model", "model", "--out", "other"], "use fit --text"),
        (["train", "seeds.tsv", "--out", "seeds.tsv"], "never overwritten"),
        (["demo", "--out", "model"], "exists already"),
        (["translate", "nowhere", "word"], "nowhere is not a model"),
        (["translate", "model"], "No words"),
        (["translate", "model", "word", "--device", "abacus"], "abacus"),
    ],
)
def test_a_mistake_exits_2_and_leaves_the_model(run, job, arguments, cause):
    before = {path: path.read_bytes() for path in (job[0] / "model").rglob("*.*")}
    code, out, err = run(*arguments)
    assert (code, out) == (2, "")
    assert cause in err
    assert before == {path: path.read_bytes() for path in (job[0] / "model").rglob("*.*")}


def test_translating_a_word_imports_no_heavy_library(job):
    command = [sys.executable, "-X", "importtime", "-m", "rarelex", "translate", "model", "kalimuro"]
    log = subprocess.run(command, cwd=job[0], check=True, capture_output=True, text=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "numpy" in imported
    assert not imported & {
        "numba",
        "scipy",
        "torch",
        "dask",
        "matplotlib",
        "openpyxl",
        "jinja2",
        "rich.table",
    }


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
@pytest.mark.parametrize(
    "step", ["rarelex.jobs.fit.learn", "rarelex.store.saving.is_whole", "rarelex.store.saving.manifest_of"]
)
def test_a_stopped_fit_leaves_the_earlier_model_whole(job, step, stop):
    before = Translator.load(job[0] / "model").info
    script = f"""
import os, signal, unittest.mock, rarelex.cli
with unittest.mock.patch({step!r}, lambda *_, **__: os.kill(os.getpid(), signal.{stop})):
    rarelex.cli.main({[*FIT, "--max-words", "100", "--out", "model"]!r})
"""
    result = subprocess.run([sys.executable, "-c", script], cwd=job[0], capture_output=True, text=True)
    assert result.returncode == {"SIGINT": 130, "SIGKILL": -signal.SIGKILL}[stop]
    assert "Traceback" not in result.stderr
    assert Translator.load(job[0] / "model").info == before
