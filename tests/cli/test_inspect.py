import json
import tarfile
from pathlib import Path

import pytest

from rarelex.cli import main
from rarelex.jobs.inspect import inspect
from rarelex.jobs.inspection import announcing
from rarelex.jobs.pairs import load_pairs
from rarelex.jobs.texts import load_texts
from rarelex.jobs.vectors import load_vectors

GLOSSARY = "en,de,status,note\npump,Pumpe,,A machine\npump,Pumps,forbidden,\nvalve,\x1b[2JVentil,,\nhose,,,\n"
PROSE = "The pump moves the water to the house, and the valve stops it when the tank is full.\n"
MEMORY = 'msgid ""\nmsgstr "Language: de\\n"\n\nmsgid "pump"\nmsgstr "Pumpe"\n'
TABLE = "# Pumps\n\n| {} | {} |\n|---|---|\n| pump | Pumpe |\n"


@pytest.fixture
def file(tmp_path):
    def write(name, content):
        (tmp_path / name).write_text(content, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def run(capsys):
    def inspected(*arguments, status=0):
        with pytest.raises(SystemExit) as exited:
            main(["inspect", *map(str, arguments)])
        assert exited.value.code == status
        return capsys.readouterr()

    return inspected


@pytest.mark.parametrize(
    ("name", "content", "kind", "counts"),
    [
        ("a.txt", "pump Pumpe\nvalve Ventil\n", "plain text glossary", {"pairs": 2}),
        (
            "a.txt",
            "the old pump by the well;die alte Pumpe am Brunnen im Hof\n",
            "CSV glossary",
            {"pairs": 1},
        ),
        ("a.txt", "pump\nwater pump\nvalve\n", "list of words", {"words": 3}),
        ("a.csv", "term,translation,accept\npump,Pumpe,\n", "review sheet", {"rows": 1, "accepted": 0}),
        ("a.md", TABLE.format("English", "German"), "Markdown glossary", {"pairs": 1}),
        ("a.md", TABLE.format("Part", "Maker"), "text", {"files": 1}),
        ("a.txt", PROSE * 3, "text", {"paragraphs": 3, "words": 54}),
        (
            "a.txt",
            "ポンプは水を家まで運び、タンクがいっぱいになると弁が止めます。\n",
            "text",
            {"paragraphs": 1},
        ),
        ("a.po", MEMORY, "bilingual text", {"pairs": 1}),
        ("a.txt", "2 2\npump 1 2\nvalve 3 4\n", "vectors (word2vec text)", {"words": 2, "dimensions": 2}),
        ("a.csv", "pump,0.1,0.2,0.3\nvalve,0.3,0.4,0.5\n", "vectors (CSV)", {"dimensions": 3}),
    ],
    ids=range(11),
)
def test_each_kind_of_input_is_known(file, name, content, kind, counts):
    found = inspect(file(name, content))
    assert found.kind == kind and counts.items() <= found.counts.items()


def test_a_dictionary_in_each_format(file, run):
    path = file("g.csv", GLOSSARY)
    rows = [line.split("\t")[:2] for line in run(path, "--format", "tsv").out.splitlines()]
    assert rows == [["source", "target"], ["pump", "Pumpe"], ["valve", "\x1b[2JVentil"]]
    told = json.loads(run(path, "--format", "json", "--languages", "de", "en").out)
    assert told["languages"] == ["de", "en"] and told["entries"][0]["source"] == "Pumpe"
    assert told["left_out"][0] == {"why": "left out as forbidden", "count": 1, "places": ["line 3"]}
    shown = run(path)
    assert "source: en" in shown.out and "(line 5)" in shown.out and "\x1b" not in shown.out
    assert not shown.err


def test_columns_and_kind_settle_what_is_unclear(file, run):
    path = file("g.csv", "pump,pompe,Pumpe\n")
    assert "--columns" in run(path, status=2).err
    assert run(path, "--columns", 1, 3, "--format", "tsv").out == "source\ttarget\npump\tPumpe\n"
    assert inspect(path, kind="text").counts["paragraphs"] == 1


def test_a_folder_says_what_it_skipped(file):
    file("a.txt", PROSE)
    found = inspect(file("b.rtf", r"{\rtf1}").parent)
    assert found.languages == ["en"] and found.remarks[0].places == ("b.rtf",)


def test_a_model_is_verified(tmp_path, run):
    with tarfile.open(Path(__file__).parents[1] / "store" / "format-1.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    model = min(tmp_path.rglob("rarelex.json")).parent
    assert "verified" in run(model).out
    array = min(model.glob("*-vectors.npy"))
    content = bytearray(array.read_bytes())
    content[-1] ^= 1
    array.write_bytes(content)
    assert "damaged" in run(model, status=2).err


def test_a_job_announces_each_input_in_a_line(file):
    paths, lines = [file("g.csv", "en,de\npump,Pumpe\n"), file("v", "a 1 2\n"), file("t.txt", PROSE)], []
    with announcing(lines.append):
        for load, path in zip((load_pairs, load_vectors, load_texts), paths, strict=True):
            load(path)
    assert lines == [
        f"{paths[0]}: CSV glossary, en to de, 1 pair, 1 source term.",
        f"{paths[1]}: vectors (GloVe text), 1 word, 2 dimensions.",
        f"{paths[2]}: text, en, 1 file, 1 paragraph, 18 words.",
    ]
