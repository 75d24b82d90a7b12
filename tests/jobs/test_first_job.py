"""Two small texts, a few seeds, and nothing else."""

import re
import zlib
from dataclasses import dataclass, replace
from typing import ClassVar

import made_up_texts as made_up
import numpy as np
import pytest
from twins import twins, write

import rarelex
from rarelex import RarelexError, Translator
from rarelex.cli import main
from rarelex.core import Dictionary, Ruling, Verdict, unit
from rarelex.encoding import Encoder
from rarelex.jobs.fitting.summary import expected_accuracy, summary
from rarelex.jobs.learn import learn
from rarelex.proposers.proposer import Opinion, Proposer
from rarelex.store.termbase import Termbase
from rarelex.translator.presets import PRESETS

SEEDS = made_up.seeds(150)
SLIP = made_up.NOUNS[170], made_up.translation(made_up.NOUNS[170])[:-1] + "ъ"
NEW = made_up.NOUNS[200:300]
SOURCE, TARGET, PAIRS = twins()


def accuracy(model, terms):
    answers = model.translate(terms, k=1)
    return np.mean([best.target == made_up.translation(term) for term, (best,) in answers.items()])


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    texts = made_up.write(tmp_path_factory.mktemp("texts"))
    return rarelex.fit(*texts, text=True, seeds=[*SEEDS, SLIP], mapping="whitened")


@pytest.fixture
def unrelated(tmp_path):
    """Texts that share no sentence."""
    for name, sentences in zip(("a.txt", "b.txt"), made_up.texts(0, 400), strict=True):
        (tmp_path / name).write_text("\n".join(sentences), encoding="utf-8")
    return tmp_path / "a.txt", tmp_path / "b.txt"


def test_seeds_of_one_word_do_not_keep_it_from_phrases_and_plurals(model):
    assert accuracy(model, made_up.PHRASES) > 0.8
    assert accuracy(model, NEW) > 0.9
    assert accuracy(model, [noun + "s" for noun in NEW]) > 0.7


def test_confidence_tells_a_term_of_the_text_from_one_that_it_lacks(model):
    def mean(terms):
        return np.mean([best.confidence for (best,) in model.translate(terms, k=1).values()])

    assert mean(NEW) > 0.6 > 0.3 > mean([f"zu{noun[::-1]}" for noun in NEW])


@pytest.mark.filterwarnings("error::rarelex.RarelexWarning")
def test_few_seeds_give_a_glossary_with_confidence(model):
    entries = rarelex.mine(model, top=50)
    assert all(0 < entry.confidence < 1 for entry in entries)
    assert sum(entry.translation == made_up.translation(entry.term) for entry in entries) >= 47


def test_a_term_that_the_translators_keep_is_the_same_in_both(tmp_path):
    kept = made_up.NOUNS[200:205]
    source, target = made_up.write(tmp_path)
    text = target.read_text(encoding="utf-8")
    for noun in kept:
        text = re.sub(rf"(?i)\b{made_up.translation(noun)}(?=х?\b)", noun, text)
    target.write_text(text, encoding="utf-8")
    entries = rarelex.mine(rarelex.fit(source, target, text=True, seeds=SEEDS), terms=kept)
    assert [(entry.translation, entry.status) for entry in entries] == [(n, "same in both") for n in kept]


def test_a_seed_is_trusted_but_not_certain_and_a_misspelt_one_yields(model):
    (seed, _), (word, slip) = SEEDS[0], SLIP
    first = model.translate(seed)[seed][0]
    assert first.origin == "dictionary" and 0.9 <= first.confidence < 1
    first, second = model.translate(word, k=2)[word]
    assert (first.target, second.target, second.origin) == (made_up.translation(word), slip, "dictionary")
    assert second.confidence < 0.5


def test_the_summary_says_how_much_is_translated_and_what_to_expect(model):
    assert model.texts.phrases.translated == pytest.approx([1320 / 1920] * 2, abs=0.1)
    assert expected_accuracy(model) > 0.4
    assert "translate each other" in summary(model) and "Expect" in summary(model)


@pytest.mark.filterwarnings("ignore:The alignment FAILED")
def test_an_encoder_translates_where_the_texts_cannot(unrelated, tmp_path, monkeypatch):
    meanings = {made_up.translation(w + s): w for w in made_up.NOUNS for s in ("", "s")}
    asked = []

    class Network:
        """Its vectors are sums over a term's words, and a word lies near its translation."""

        def vectors(self, terms, advance):
            asked.extend(terms)
            return unit(np.array([sum(map(self.word, t.lower().split())) for t in terms], np.float32))

        def word(self, word):
            keys = meanings.get(word, word.removesuffix("s")), word + "!"
            meaning, own = (np.random.default_rng(zlib.crc32(k.encode())).normal(size=64) for k in keys)
            return meaning + 0.4 * own

    monkeypatch.setattr(Encoder, "open", lambda name: Encoder(name, "abc"))
    monkeypatch.setattr("rarelex.encoding.encoder._loaded", lambda *_: Network())
    settings = {"text": True, "seeds": SEEDS[:20], "mapping": "whitened", "out": tmp_path / "model"}
    plain = rarelex.fit(*unrelated, **settings)
    words = [
        w for w in NEW if plain.texts.source.count(w) and plain.texts.target.count(made_up.translation(w))
    ]
    assert accuracy(plain, words) < 0.4 and "--encoder" in summary(plain)

    rarelex.fit(*unrelated, encoder="some/model", **settings)
    assert asked
    asked.clear()
    loaded = Translator.load(tmp_path / "model")
    assert accuracy(loaded, words) > 0.8
    assert loaded.info["encoder"] == {"name": "some/model", "revision": "abc"}
    rarelex.fit(*unrelated, encoder="some/model", **settings)
    assert not asked


def test_the_texts_refute_a_wrong_suggestion_and_one_for_an_absent_term_stands(model):
    right = [(noun, made_up.translation(noun)) for noun in NEW[:40]]
    wrong = [(noun, made_up.translation(other)) for noun, other in zip(NEW[40:50], NEW[60:], strict=False)]
    suggestions = [*right, *wrong, ("absent", "отсутствует")]
    told = replace(model.supervision, suggested=Dictionary.of(suggestions))
    heeding = learn(model.pair, told, model.settings)
    assert accuracy(heeding, NEW[:50]) > 0.9
    assert heeding.translate("absent")["absent"][0].target == "отсутствует"


def test_a_glossarys_columns_bans_and_definitions_reach_the_model(tmp_path, capsys):
    write(tmp_path)
    rows = [f"{s}\t{t}\tx{t}\tapproved\tabout {s}" for s, t in PAIRS[:80]]
    rows.append(f"{PAIRS[100][0]}\t{PAIRS[100][1]}\tx\tforbidden\t")
    (tmp_path / "terms.tsv").write_text("\n".join(["Ours\tTheirs\tOld\tStatus\tDefinition", *rows]), "utf-8")
    inputs = [str(tmp_path / name) for name in ("source.vec", "target.vec", "terms.tsv", "model")]
    with pytest.raises(SystemExit, match="0"):
        main(["fit", *inputs[:2], "--seeds", inputs[2], "--columns", "Ours", "Theirs", "--out", inputs[3]])
    printed = capsys.readouterr().err
    assert all(f"{path}: " in printed.replace("\n", "") for path in inputs[:3])
    word, banned = PAIRS[100]
    assert banned not in [answer.target for answer in Translator.load(inputs[3]).translate(word)[word]]
    assert Termbase(inputs[3]).seeds()[0].definition == f"about {PAIRS[0][0]}"


def test_a_reviewed_folder_is_not_fitted_the_other_way_round(tmp_path):
    rarelex.fit(SOURCE, TARGET, seeds=PAIRS[:80], preset="procrustes", out=tmp_path / "model")
    Termbase(tmp_path / "model").add([Verdict(Ruling.ACCEPTED, *pair) for pair in PAIRS[100:120]], "a sheet")
    with pytest.raises(RarelexError, match="other direction"):
        rarelex.fit(TARGET, SOURCE, seeds=[p[::-1] for p in PAIRS[:80]], out=tmp_path / "model")


@dataclass(frozen=True, eq=False)
class Backwards(Proposer):
    """Like the example of docs/architecture.md."""

    key: ClassVar[str] = "backwards"
    origin: ClassVar[str] = "spelling"

    @classmethod
    def fit(cls, pair, supervision):
        return [cls()]

    def consult(self, queries):
        return Opinion([{query[::-1]: 1.0} for query in queries])


def test_a_proposer_is_one_class_and_one_line_in_a_preset(monkeypatch, tmp_path):
    default = PRESETS["default"]
    monkeypatch.setitem(PRESETS, "default", replace(default, proposers=(*default.proposers, Backwards)))
    dev = [(f"q{source}", f"{source[::-1]}q") for source in SOURCE[0]]
    with pytest.warns(rarelex.RarelexWarning):
        rarelex.fit(SOURCE, TARGET, seeds=PAIRS[:80], dev=dev, mapping="whitened", out=tmp_path / "model")
    assert "oruminq" in [
        a.target for a in Translator.load(tmp_path / "model").translate("qnimuro", 2)["qnimuro"]
    ]
