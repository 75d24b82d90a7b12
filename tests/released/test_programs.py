"""Programs written against 847302d keep working. Never regenerate its JSON file."""

import json
import runpy
from pathlib import Path

import made_up_texts as made_up
import pytest
import twins
from openpyxl import load_workbook

import rarelex

HERE = Path(__file__).parent
RELEASED = json.loads((HERE / "847302d.json").read_bytes())
TODAY = runpy.run_path(str(HERE / "surface.py"))["surface"]()


@pytest.mark.parametrize("name", RELEASED["functions"])
def test_a_function_takes_its_parameters_in_the_same_places(name):
    then, now = RELEASED["functions"][name], TODAY["functions"][name]
    positional = [parameter for parameter, kind in then.items() if kind == "POSITIONAL_OR_KEYWORD"]
    assert [p for p, kind in now.items() if kind == "POSITIONAL_OR_KEYWORD"][: len(positional)] == positional
    assert then.keys() <= now.keys()


@pytest.mark.parametrize("command", RELEASED["flags"])
def test_a_command_keeps_its_flags(command):
    assert set(RELEASED["flags"][command]) <= set(TODAY["flags"][command])


def test_a_program_that_uses_every_public_name(tmp_path):
    test = twins.write(tmp_path)
    vectors, (word, right) = (tmp_path / "source.vec", tmp_path / "target.vec"), test[0]
    fitted = rarelex.fit(*vectors, seeds=tmp_path / "seeds.tsv", dev=test[50:], mapping="whitened", seed=1)
    fitted.without_text().save(tmp_path / "model")
    translator = rarelex.Translator.load(tmp_path / "model")
    answer = translator.translate([word], 2, min_confidence=0.1, attested_only=True, explain=True)[word][0]
    assert isinstance(answer, rarelex.Translation)
    assert (answer.source, answer.rank, answer.target, answer.attested) == (word, 1, right, True)
    assert answer.origin == "vectors" and "vectors" in dict(answer.reasons) and answer.confidence > 0.5
    assert translator.info["alignments"][0]["worked"] and translator.info["settings"]["seed"] == 1
    assert translator.info["calibration"]["on"] == "dev pairs" and translator.info["signature"]

    scores = rarelex.evaluate(tmp_path / "model", test[:50], against=fitted, report=tmp_path / "report.html")
    assert scores.scores.p_at_1.value > 0.9 and scores.to_dict()
    assert rarelex.diagnose(*vectors, gold=tmp_path / "seeds.tsv").to_dict()
    rarelex.export(translator, tmp_path / "aligned")
    assert {"source.vec", "target.vec", "penalty.tsv"} <= {p.name for p in (tmp_path / "aligned").iterdir()}

    first = rarelex.mine(tmp_path / "model", tmp_path / "sheet.xlsx", top=5, min_confidence=0.1)[0]
    assert first.confidence > 0.1 and dict(test)[first.term] == first.translation
    book = load_workbook(tmp_path / "sheet.xlsx")
    book.active.cell(2, [cell.value.lower() for cell in book.active[1]].index("accept") + 1, "yes")
    book.save(tmp_path / "sheet.xlsx")
    verdicts = rarelex.review(sheet=tmp_path / "sheet.xlsx", model=tmp_path / "model", out=tmp_path / "g.tsv")
    assert (list(verdicts.accepted), list(verdicts.rejected)) == ([(first.term, first.translation)], [])

    rarelex.train(
        made_up.write(tmp_path)[0], tmp_path / "own.vec", kind="word2vec-cbow", dimension=8, epochs=1
    )
    assert (tmp_path / "own.vec").read_text(encoding="utf-8").split("\n")[0].endswith(" 8")
    with pytest.raises(rarelex.RarelexError):
        translator.translate(word, k=0)
    with pytest.warns(rarelex.RarelexWarning):
        rarelex.fit(*vectors, seeds=test, dev=test, preset="procrustes")
