from types import SimpleNamespace

import pytest

from rarelex.core import Review, Ruling, Translation, Verdict
from rarelex.jobs.mining.rows import _or_kept
from rarelex.language import Language
from rarelex.language.indexing import index_text


def offered(renderings, best, confidence, verdicts=()):
    """The translations of cursor, if the matched sentences have these renderings."""
    target = index_text(["Der Cursor blinkt."])
    translator = SimpleNamespace(
        pair=SimpleNamespace(query=str.lower, target_lemma=lambda word: word.removesuffix("s")),
        texts=SimpleNamespace(target=target, links=SimpleNamespace(renderings=lambda _: renderings)),
        review=Review.of(verdicts),
        languages=(Language(), Language()),
    )
    answers = [Translation("cursor", 1, best, 0, confidence, "context", True)]
    return [answer.target for answer in _or_kept(translator, "cursor", answers, 0)]


@pytest.mark.parametrize(("best", "confidence"), [("Cursors", 0.9), ("nicht", 0.1)])
def test_a_term_that_the_text_keeps_beats_its_inflection_and_a_guess(best, confidence):
    assert offered({"cursor": 9, "cursors": 1}, best, confidence) == ["Cursor", best]


def test_it_does_not_beat_a_sure_translation():
    assert offered({"cursor": 9}, "Zeiger", 0.9) == ["Zeiger"]


@pytest.mark.parametrize("renderings", [{"cursor": 2}, {"cursor": 5, "zeiger": 5}])
def test_it_needs_clear_evidence(renderings):
    assert offered(renderings, "Zeiger", 0.2) == ["Zeiger"]


def test_it_stays_rejected_in_any_form():
    assert offered({"cursor": 9}, "Zeiger", 0.2, [Verdict(Ruling.REJECTED, "cursor", "Cursors")]) == [
        "Zeiger"
    ]
