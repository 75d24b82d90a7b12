import json

import numpy as np
import pytest
from scipy.linalg import orthogonal_procrustes

from rarelex.cli import main
from rarelex.core import RarelexError, RarelexWarning, unit
from rarelex.evaluation import BASELINE, CSLS, HINGE, HUBLESS, Scores, ends, split
from rarelex.formats.vectors.files import write_vectors
from rarelex.jobs.diagnose import diagnose
from rarelex.jobs.inputs import as_embeddings

SIZE = 900
WORDS, OTHERS = [f"word{i}" for i in range(SIZE)], [f"wort{i}" for i in range(SIZE)]
random = np.random.default_rng(0)
FIRST = random.normal(size=(SIZE, 16)) * np.linspace(1.5, 0.3, 16)
NOISE = random.normal(size=(SIZE, 16)) * np.linspace(0.1, 0.9, SIZE)[:, None]
SECOND = (FIRST + NOISE) @ np.linalg.qr(random.normal(size=(16, 16)))[0]


@pytest.fixture(scope="module")
def diagnosis():
    """The second space has other capitals, another order, and a word of its own."""
    words = [*(word.title() for word in reversed(WORDS)), "extra"]
    return diagnose((WORDS, FIRST), (words, np.vstack([SECOND[::-1], np.ones(16)])))


def test_the_baseline_equals_scipys_procrustes_on_the_dense_matrix(diagnosis):
    words = split(np.arange(SIZE), bilingual=False, seed=0)
    source, target = (unit(unit(side) - unit(side).mean(axis=0)) for side in (FIRST, SECOND))
    assert list(diagnosis.by_seeds) == [30, 300, 540]
    for seeds, run in zip(words.seeds, diagnosis.by_seeds.values(), strict=True):
        cosines = source[words.test] @ orthogonal_procrustes(source[seeds], target[seeds])[0] @ target.T
        assert [record.answers[0] for record in run.records] == [WORDS[row] for row in cosines.argmax(axis=1)]
        right = np.eye(SIZE, dtype=bool)[words.test]
        margins = cosines[right] - np.where(right, -1, cosines).max(axis=1)
        assert [record.margin for record in run.records] == pytest.approx(margins, abs=1e-4)


def test_noisier_rare_words_show_as_lower_accuracy_and_margin(diagnosis):
    frequent, rare = map(Scores.of, ends(diagnosis.baseline))
    assert frequent.p_at_1.low > rare.p_at_1.high
    assert frequent.margin.value > 0 > rare.margin.value


def test_each_method_is_a_different_system_on_the_same_words(diagnosis):
    assert list(diagnosis.by_method) == [BASELINE, HINGE, CSLS, HUBLESS]
    runs = diagnosis.by_method.values()
    assert len({tuple(record.source for record in run.records) for run in runs}) == 1
    assert len({tuple(record.margin for record in run.records) for run in runs}) == 4


def test_two_languages_without_a_dictionary_are_refused():
    with pytest.raises(RarelexError, match=r"share 0 words.*--gold"):
        diagnose((WORDS, FIRST), (OTHERS, SECOND))


def test_two_languages_that_share_some_words_get_a_warning():
    with pytest.warns(RarelexWarning, match=r"Only 10% .*--gold"):
        diagnose((WORDS, FIRST), (WORDS[:90] + OTHERS[90:], SECOND))


def test_a_swapped_or_small_dictionary_is_refused():
    with pytest.raises(RarelexError, match="swapped"):
        diagnose((WORDS, FIRST), (OTHERS, SECOND), gold=zip(OTHERS, WORDS, strict=True))
    with pytest.raises(RarelexError, match=r"20 of 20 words .* at least 50"):
        diagnose((WORDS, FIRST), (OTHERS, SECOND), gold=zip(WORDS[:20], OTHERS, strict=False))


def test_the_command_runs_the_bilingual_protocol(tmp_path, capsys):
    for name, side in (("a.vec", (WORDS, FIRST)), ("b.vec", (OTHERS, SECOND))):
        write_vectors(as_embeddings(side), tmp_path / name)
    pairs = [*zip(WORDS[::3], OTHERS[::3], strict=True), ("unknown", "wort1")]
    (tmp_path / "gold.txt").write_text("".join(f"{s} {t}\n" for s, t in pairs), encoding="utf-8")
    command = [
        "diagnose",
        str(tmp_path / "a.vec"),
        str(tmp_path / "b.vec"),
        "--gold",
        str(tmp_path / "gold.txt"),
    ]
    printed = []
    for flags in (["--json"], ["--report", str(tmp_path / "report.html")]):
        with pytest.raises(SystemExit, match="0"):
            main([*command, *flags])
        printed.append(capsys.readouterr())
    figures = json.loads(printed[0].out)
    hubless = figures["by_method"][HUBLESS]
    assert (figures["bilingual"], figures["seeds"], hubless["words"]) == (True, 100, 200)
    assert "300 of 301 words" in printed[0].err
    accuracy = f"{100 * hubless['p_at_1']['value']:.1f}"
    assert ["Hubless", "NN", "100", accuracy] in [line.split()[:4] for line in printed[1].out.splitlines()]
    assert f"<strong>{accuracy}<" in (tmp_path / "report.html").read_text(encoding="utf-8")
