import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from twins import words

from rarelex.core import Dictionary, Embeddings, Transform, Vocabulary
from rarelex.language.splitting import splits
from rarelex.mapping.space import Space
from rarelex.proposers.parts.affixes import Affixes
from rarelex.proposers.parts.changes import change_between, changed
from rarelex.proposers.parts.compounds import Compounds
from rarelex.proposers.parts.joints import Joints
from rarelex.proposers.parts.lexicon import Lexicon
from rarelex.proposers.parts.relatives import Relatives
from rarelex.proposers.pool import pool
from rarelex.proposers.spelling.letter_rules import END, letter_rules
from rarelex.proposers.spelling.respelling import Spelling
from rarelex.proposers.spelling.shapes import Endings
from rarelex.proposers.spelling.transducer import Transducer
from rarelex.proposers.vectors.neighbours import Vectors
from rarelex.retrieval import Search

STEMS = words(80)
quick = settings(derandomize=True, max_examples=200, deadline=None)


def space_of(pairs, other_targets=()):
    """Each pair has an axis of its own."""
    axes = np.eye(len(pairs) + len(other_targets), dtype=np.float32)
    source = Embeddings(Vocabulary([s for s, _ in pairs]), axes[: len(pairs)])
    target = Embeddings(Vocabulary([*(t for _, t in pairs), *other_targets]), axes)
    return Space(
        source, target, Transform(axes), Transform(axes), Search(axes, np.zeros(len(axes), np.float32))
    )


def lexicon_of(space):
    return Lexicon(space, Dictionary(), Transducer.fit([]))


def first_offer(proposer, word):
    return next(iter(proposer.consult([word]).offers[0]))


def test_respelling_learns_a_change_that_depends_on_the_next_letter():
    pairs = [(f"{stem}c{v}l", f"{stem}{new}{v}lus") for stem in STEMS for v, new in ("ak", "ez")]
    respelt = Transducer.fit(pairs).respell(["tetradecal", "tetradecel", "β-cal"])
    assert [next(iter(each)) for each in respelt] == ["tetradekalus", "tetradezelus", "β-kalus"]


@quick
@given(st.lists(st.tuples(st.text("abc", max_size=8), st.text("abcd", max_size=8)), max_size=6))
def test_letter_rules_spell_out_both_words(pairs):
    for rules in letter_rules(pairs):
        source, target = "".join(rule[0] for rule in rules), "".join(rule[1:] for rule in rules)
        assert (source.removesuffix(END), target) in pairs


@quick
@given(st.text("ab", min_size=3, max_size=9), st.text("ab", min_size=3, max_size=9))
def test_the_change_between_two_words_turns_one_into_the_other(base, word):
    change = change_between(base, word)
    assert change is not None or base[:3] != word[:3]
    assert change is None or changed(base, change) == word


def test_a_derived_word_takes_the_affix_that_suits_its_stem():
    answers = {}
    for number, stem in enumerate(STEMS):
        ending, affix = ("ig", "keit") if number % 2 else ("ön", "heit")
        known = stem[::-1] + ending
        answers |= {stem: [known], stem + "ness": [known + affix], "un" + stem: ["nicht" + known]}
    relatives = Relatives(lexicon_of(space_of([("sad", "traurig"), ("fair", "schön")])), Affixes.fit(answers))
    offers = [first_offer(relatives, word) for word in ("sadness", "fairness", "unfair")]
    assert offers == ["traurigkeit", "schönheit", "nichtschön"]


def test_compounds_are_joined_as_the_target_language_joins_them():
    pairs = [("work", "arbeit"), ("snow", "schnee"), ("room", "zimmer"), ("time", "zeit"), ("place", "platz")]
    space = space_of(pairs, ["arbeitszeit", "arbeitsplatz", "schneeplatz", "schneezeit"])
    compounds = Compounds(lexicon_of(space), Joints.fit(space.target.vocabulary))
    offers = [first_offer(compounds, word) for word in ("workroom", "snowroom", "work time", "work-place")]
    assert offers == ["arbeitszimmer", "schneezimmer", "arbeitszeit", "arbeitsplatz"]


def test_the_split_into_more_frequent_words_comes_first():
    vocabulary = Vocabulary(["arbeit", "zimmer", *STEMS, "arb", "eitszimmer"])
    assert splits("arbeitzimmer", vocabulary.rows)[0][1] == ("arbeit", "zimmer")
    assert ("arbeit", "zimmer") in [parts for _, parts in splits("arbeitszimmer", vocabulary.rows)]


def test_an_unseen_word_gets_the_vector_of_its_parts():
    space = space_of([("snow", "schnee"), ("storms", "stürme")])
    vectors = space.source_vectors(["snowstorms", "zzz"])
    assert vectors == pytest.approx(np.array([[4, 6], [0, 0]]) / np.hypot(4, 6))


def test_a_hidden_word_has_no_vector_and_is_never_offered():
    space = space_of([("snow", "schnee"), ("ice", "eis")]).hiding(["snow"], ["eis"])
    assert [list(near) for near in space.nearest(space.source_vectors(["snow", "ice"]), 2)] == [
        [],
        ["schnee"],
    ]


def test_endings_that_go_together_score_their_mutual_information():
    endings = Endings.fit([("going", "gehend")] * 30 + [("went", "ging")] * 70)
    association = endings.association(["seeing", "seeing"], ["sehend", "fing"])[2]
    assert association == pytest.approx([np.log(31 / 10), np.log(1 / 22)], abs=0.01)


def test_the_pool_holds_each_offer_once_and_nan_for_no_opinion():
    space = space_of([("taxi", "taxi"), ("snow", "schnee")])
    table = pool([Vectors(space), Spelling(Transducer.fit([]), space)], ["taxi", "snow"])
    assert table.targets == ["taxi", "schnee", "schnee", "taxi", "snow"]
    assert table.columns["vectors.cosine"] == pytest.approx([1, 0, 1, 0, np.nan], nan_ok=True)
    assert table.columns["spelling.place"] == pytest.approx([1, np.nan, np.nan, np.nan, 1], nan_ok=True)
