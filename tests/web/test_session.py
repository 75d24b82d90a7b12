import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rarelex import RarelexError, Translator
from rarelex.core import Ruling, Verdict
from rarelex.jobs.reviewing.decisions import Decision, as_term
from rarelex.jobs.reviewing.learner import Learner
from rarelex.jobs.reviewing.rows import expected_errors
from rarelex.jobs.reviewing.session import Conflict
from rarelex.store.termbase import Termbase


def decide(session, term, ruling, translation="", **more):
    return session.decide(term, session.row(term).stamp, Decision(ruling, translation, **more))


def listed(session):
    return [(row.term, row.state) for row in session.changes().rows]


def test_every_verdict_reaches_the_termbase_and_no_row_moves(session, model):
    order = [term for term, _ in listed(session)]
    decide(session, "valve", "accepted", " Ventil\n")
    decide(session, "chain", "rejected", "Kassette")
    decide(session, "headset", "forbidden", "Kopfhörer")
    decide(session, "sprocket", "not a term")
    decide(session, "caliper", "do not translate")
    decide(session, "brake pad", "undecided", note="Ask Jo", definition="It rubs.")

    assert [(v.ruling, v.term, v.translation, v.note) for v in Termbase(model).verdicts()] == [
        ("accepted", "valve", "Ventil", ""),
        ("rejected", "chain", "Kassette", ""),
        ("forbidden", "headset", "Kopfhörer", ""),
        ("not a term", "sprocket", "", ""),
        ("do not translate", "caliper", "", ""),
        ("undecided", "brake pad", "", "Ask Jo"),
    ]
    states = ["do not translate", "not a term", "forbidden", "open", "rejected", "accepted"]
    assert listed(session) == list(zip(order, states, strict=True))


def test_a_translation_replaces_the_last_unless_it_is_put_beside_it(session):
    decide(session, "valve", "accepted", "Ventl")
    decide(session, "valve", "accepted", "Ventil")
    beside = decide(session, "valve", "accepted", "Luftventil", beside=True)
    assert session.row("valve").accepted == ["Ventil", "Luftventil"]
    session.undo(beside)
    assert session.row("valve").accepted == ["Ventil"]


def test_a_note_outlives_later_verdicts_and_can_be_erased(session):
    decide(session, "valve", "undecided", note="Presta", definition="Lets air in.")
    decide(session, "valve", "accepted", "Ventil")
    assert session.row("valve").note == "Presta"
    decide(session, "valve", "undecided", definition="Lets air in.")
    assert (session.row("valve").note, session.row("valve").definition) == ("", "Lets air in.")


def test_a_corrected_term_keeps_its_row_and_a_new_one_goes_last(session, start):
    decide(session, "chain", "accepted", "Kettenglied", corrected="chain link")
    session.row("spoke")
    decide(session, "inner tube", "accepted", "Schlauch")
    assert listed(session)[4:] == [("chain link", "accepted"), ("valve", "open"), ("inner tube", "accepted")]
    assert listed(start(["valve"])) == [
        ("chain link", "accepted"),
        ("inner tube", "accepted"),
        ("valve", "open"),
    ]
    decide(start(["valve"]), "chain link", "accepted", "Glied")
    assert "chain" in session.termbase.review().settled


def test_a_verdict_that_was_not_seen_is_never_replaced(session, start, model):
    stamp, version = session.row("valve").stamp, session.changes().version
    decide(start(), "valve", "accepted", "Ventil")
    Termbase(model).add([Verdict(Ruling.ACCEPTED, "Chain", "Kette")], "sheet.xlsx")
    with pytest.raises(Conflict):
        session.decide("valve", stamp, Decision("accepted", "Klappe"))
    assert [row.translation for row in session.changes(version).changed] == ["Kette", "Ventil"]


def test_undo_leaves_what_another_tab_said_since(session, start):
    ours = decide(session, "valve", "accepted", "Ventil")
    decide(start(), "chain", "accepted", "Kette")
    session.undo(ours)
    assert listed(session)[4:] == [("chain", "accepted"), ("valve", "open")]


def test_accepting_many_takes_only_open_rows_and_is_one_change(session):
    confidences = sorted(row.entry.confidence for row in session.changes().rows)
    sure = session.sure(confidences[2])
    assert [entry.confidence for entry in sure] == confidences[2:]
    assert expected_errors(sure) == pytest.approx(4 - sum(confidences[2:]))
    decide(session, sure[0].term, "not a term")
    revision, accepted = session.accept_all((entry.term, entry.translation) for entry in sure)
    assert accepted == [state for _, state in listed(session)].count("accepted") == 3
    session.undo(revision)
    assert sorted(state for _, state in listed(session)) == ["not a term", *["open"] * 5]


def test_a_pair_that_the_seeds_forbid_leaves_its_term_open(start, model):
    Termbase(model).replace_seeds([Verdict(Ruling.FORBIDDEN, word, "Ventil") for word in ("valve", "tap")])
    session = start(["valve"])
    assert listed(session) == [("valve", "open")]
    assert [c.ruling for c in session.evidence("valve").choices if c.translation == "Ventil"] == ["forbidden"]


@pytest.mark.parametrize(
    "decision", [Decision("accepted"), Decision("maybe", "x"), Decision("accepted", "x" * 201)]
)
def test_a_senseless_decision_saves_nothing(session, decision):
    with pytest.raises(RarelexError):
        session.decide("valve", session.row("valve").stamp, decision)
    assert session.termbase.revision() == 0


@settings(derandomize=True, max_examples=200)
@given(st.text(st.sampled_from(" \t\n\x00\u00ad\u0301\u200b\ud800e字"), max_size=12))
def test_typed_text_becomes_one_clean_line(text):
    term = as_term(text)
    assert term.isprintable()
    assert term == as_term(term) == " ".join(term.split())


def test_verdicts_teach_the_model_in_the_background(start, model):
    """The text has none of these compounds, so only the verdicts can teach their new first part."""
    parts = {"chain": "kette", "valve": "ventil", "tool": "werkzeug", "weight": "gewicht", "cable": "kabel"}
    session = start(["zorp hole", "valve"])
    assert session.row("zorp hole").translation.lower() != "quaxloch"
    with Learner(session, batch=len(parts) + 1) as learner:
        decide(session, "zorp", "accepted", "Quax")
        for word, translation in parts.items():
            decide(session, f"zorp {word}", "accepted", f"Quax{translation}")
        order, deadline = listed(session), time.monotonic() + 300
        while not learner.status.startswith(("Learned", "Could not")) and time.monotonic() < deadline:
            time.sleep(0.1)
    assert learner.status == "Learned from your verdicts"
    assert session.row("zorp hole").translation.lower() == "quaxloch"
    assert listed(session) == order
    assert Translator.load(model).translate("zorp hole")["zorp hole"][0].target.lower() == "quaxloch"


def test_a_failure_to_learn_is_reported_and_loses_no_verdict(session, model):
    decide(session, "valve", "accepted", "Ventil")
    next(model.glob("*.json")).write_text("{")
    with pytest.raises(RarelexError, match="bicycle"):
        Learner(session).learn()
    assert [verdict.term for verdict in Termbase(model).verdicts()] == ["valve"]
