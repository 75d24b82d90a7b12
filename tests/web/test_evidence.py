import re
from collections import Counter

import numpy as np
import pytest

import rarelex
from rarelex.core import Translation
from rarelex.jobs.reviewing.completion import completions
from rarelex.jobs.reviewing.decisions import Decision
from rarelex.jobs.reviewing.reasons import WORDING, reasons
from rarelex.jobs.reviewing.text import Quotation, Text
from rarelex.language.indexing import index_text
from rarelex.translator.presets import PRESETS


def text_of(quotation):
    return "".join(piece for piece, _ in quotation.pieces).strip()


def marked(quotation):
    return [piece for piece, is_marked in quotation.pieces if is_marked]


def sentences(path):
    return re.split(r"(?<=\.) |\n\n", path.read_text(encoding="utf-8").strip())


def test_sentences_side_by_side_are_translations_from_the_documents_named(session, manual):
    pairs = session.evidence("brake pad", "Bremsbelag", 50).concordance.agreeing.shown
    assert len(pairs) >= 6
    for source, target in pairs:
        ours, theirs = sentences(manual / "en" / source.document), sentences(manual / "de" / target.document)
        assert theirs[ours.index(text_of(source))] == text_of(target)
        assert set(map(str.lower, marked(source))) <= {"brake pad", "brake pads"}
        assert set(marked(target)) <= {"Bremsbelag", "Bremsbeläge", "Bremsbelägen"}


@pytest.mark.parametrize(("term", "translation"), [("rim", "Felge"), ("brake pad", "Ventil"), ("sun", "")])
def test_each_sentence_with_the_term_is_shown_once_and_counted(session, manual, term, translation):
    found = session.evidence(term, translation, 100)
    agreeing, differing, alone, _ = (section.shown for section in found.concordance)
    shown = [source for source, _ in agreeing + differing] + alone
    everything = [sentence for path in (manual / "en").iterdir() for sentence in sentences(path)]
    pattern = re.compile(rf"\b{term}s?\b", re.IGNORECASE)
    assert sorted(map(text_of, shown)) == sorted(filter(pattern.search, everything))
    occurrences = len(pattern.findall(" | ".join(everything)))
    assert sum(len(marked(quotation)) for quotation in shown) == sum(n for _, n in found.forms) == occurrences


def test_a_wrong_translation_shows_what_the_text_says_instead(session):
    concordance = session.evidence("caliper", "Ventil").concordance
    assert concordance.agreeing.total == 0
    assert "Bremssattel" in [word for _, target in concordance.differing.shown for word in marked(target)]


def test_a_long_sentence_is_cut_around_the_term():
    text = Text(index_text(["a " * 100 + "needle " + "b " * 100]))
    quotation = text.quote(0, text.positions(["needle"]))
    assert re.fullmatch(r"… (a ){30}needle( b){29} …", text_of(quotation))


@pytest.mark.parametrize(
    ("sentence", "direction"), [("GtkLabel هو اسم الصنف", "rtl"), ("שלום is a word for peace", "ltr")]
)
def test_a_sentence_runs_the_way_of_its_language_whatever_word_opens_it(sentence, direction):
    assert Quotation([(sentence, False)], "").direction == direction


def test_an_accepted_translation_keeps_its_reasons_and_a_rejected_one_takes_its_forms(session):
    before = session.evidence("caliper").choices[0]
    assert before.translation == "Bremssattel"
    assert re.fullmatch(r"in \d of \d translated sentences", before.reasons[0])
    session.decide("caliper", session.row("caliper").stamp, Decision("accepted", "Bremssattel"))
    assert session.evidence("caliper").choices[0] == before._replace(ruling="accepted")

    assert "Speiche" in [choice.translation for choice in session.evidence("spoke").choices]
    session.decide("spoke", session.row("spoke").stamp, Decision("rejected", "Speichen"))
    left = {choice.translation: choice.ruling for choice in session.evidence("spoke").choices}
    assert left["Speichen"] == "rejected"
    assert "Speiche" not in left


@pytest.mark.parametrize(
    ("attested", "added", "said"),
    [
        (True, {"spelling": 1.0, "vectors": 2.0}, ["used among similar words", "spelt alike"]),
        (True, {"spelling": 0.1, "oracle": 2.0}, ["backed by oracle"]),
        (False, {"spelling": 1.0, "vectors": 9.0}, ["spelt alike"]),
        (True, {"spelling": -1.0}, []),
        (True, {"spelling": 0.5, "context": 1.0, "phrases": 1.0}, ["found in matching passages"]),
    ],
)
def test_reasons_name_only_what_speaks_for_a_translation(attested, added, said):
    assert reasons(Translation("a", 1, "b", 0.0, None, "vectors", attested, tuple(added.items()))) == said


def test_every_proposer_has_its_plain_words():
    assert {proposer.key for preset in PRESETS.values() for proposer in preset.proposers} <= WORDING.keys()


def test_completions_are_the_target_texts_words_and_phrases(session):
    assert completions(session.translator, "bremsh") == [("Bremshebel", 7)]
    assert completions(session.translator, "neue Ke") == [("neue Kette", 2)]
    assert completions(session.translator, " ") == completions(session.translator, "qq q") == []


def test_before_anything_is_typed_the_forms_of_the_chosen_translation_are_offered(session, manual):
    text = " ".join(path.read_text(encoding="utf-8") for path in (manual / "de").iterdir())
    offered = completions(session.translator, "", "Bremsbelägen")
    assert offered[0][0] == "Bremsbelägen"
    assert dict(offered) == Counter(re.findall(r"Bremsbel[aä]g\w*", text))


def test_the_forms_of_one_word_do_not_crowd_out_other_words(session, monkeypatch):
    offered = {"Bremsbelag": 0.6, "Bremsbeläge": 0.3, "Bremsbelägen": 0.2, "Speiche": 0, "Speichen": 0}
    answers = [Translation("chain", n, t, 0, offered[t], "", True) for n, t in enumerate(offered, 1)]
    monkeypatch.setattr(rarelex.Translator, "translate", lambda *_, **__: {"chain": answers})
    choices = [(choice.translation, choice.form_of) for choice in session.evidence("chain").choices]
    assert choices == [("Bremsbelag", ""), ("Bremsbeläge", "Bremsbelag"), ("Speiche", "")]


def test_a_model_without_sentences_has_all_but_the_concordance(start, model, tmp_path):
    rarelex.Translator.load(model).without_text().save(tmp_path / "bare")
    session = start(folder=tmp_path / "bare")
    found = session.evidence("caliper")
    assert (found.chosen, found.forms, found.concordance) == ("Bremssattel", [("caliper", 5)], None)
    assert completions(session.translator, "bremsh") == [("Bremshebel", 7)]


def test_a_model_of_vectors_alone_has_all_but_the_concordance(start, tmp_path):
    vectors = np.random.default_rng(0).normal(size=(200, 16))
    source, target = ([f"{side}{'abcdefghij'[n % 10]}{n}" for n in range(200)] for side in ("x", "y"))
    seeds = list(zip(source, target, strict=True))[:150]
    rarelex.fit((source, vectors), (target, vectors), seeds=seeds, preset="procrustes", out=tmp_path / "v")
    session = start(["xj199"], tmp_path / "v")
    found = session.evidence("xj199")
    assert (found.chosen, found.concordance) == ("yj199", None)
    assert completions(session.translator, "yj19") == [("yj19", None), ("yj199", None)]
