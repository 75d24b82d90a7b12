import itertools

import made_up_texts as made_up
import numpy as np
import pytest
from scipy.sparse import eye_array

from rarelex.alignment import hmm
from rarelex.alignment.learning import align_texts
from rarelex.alignment.matching import Bags, Matches, match
from rarelex.alignment.pieces import Pieces
from rarelex.core import Dictionary, Supervision
from rarelex.language.indexing import index_text
from rarelex.proposers.context.links import Context
from rarelex.proposers.pool import pool
from rarelex.proposers.proposer import LanguagePair


def fitted(source, target, seeds=made_up.seeds()):  # noqa: B008
    return proposer_of(align_texts(index_text(source), index_text(target), Dictionary.of(seeds)))


def proposer_of(texts):
    return Context.fit(LanguagePair((), texts), Supervision())[0]


def accuracy(context, terms):
    offers = context.consult(terms).offers
    return np.mean(
        [list(found)[:1] == [made_up.translation(t)] for t, found in zip(terms, offers, strict=True)]
    )


@pytest.fixture(scope="module")
def context():
    return fitted(*made_up.texts())


def test_words_seen_three_times_are_translated(context):
    assert accuracy(context, made_up.RARE) >= 0.9
    assert accuracy(context, [noun + "s" for noun in made_up.NOUNS[200:]]) >= 0.85


def test_a_phrase_becomes_a_compound_and_back(context):
    assert accuracy(context, made_up.PHRASES) >= 0.95
    back = fitted(*made_up.texts()[::-1], [pair[::-1] for pair in made_up.seeds()])
    seen = back.texts.source.count
    # A compound is taken apart only if it is rarer than its parts.
    rarer = {
        made_up.translation(phrase): phrase
        for phrase in made_up.PHRASES
        if seen(made_up.translation(phrase)) < min(seen(made_up.translation(word)) for word in phrase.split())
    }
    assert len(rarer) >= 3
    assert [next(iter(found)) for found in back.consult(list(rarer)).offers] == list(rarer.values())


def test_mined_pairs_are_right(context):
    pairs = [(s, t) for s, t in context.texts.sure_pairs() if s in made_up.NOUNS[200:]]
    assert len(pairs) > 150
    assert np.mean([made_up.translation(s) == t for s, t in pairs]) > 0.95


def test_an_answer_depends_on_neither_the_order_of_lines_nor_the_batch(context):
    reordered = fitted(*(sorted(side) for side in made_up.texts()))
    queries = [*made_up.RARE[:5], made_up.PHRASES[0], "absent", "two absent", ""]
    assert [reordered.consult([query]).offers[0] for query in queries] == context.consult(queries).offers


def test_without_sentences_words_get_the_same_columns(context):
    stripped = proposer_of(context.texts.without_sentences())
    assert len(stripped.texts.source.written) == len(stripped.texts.target.written) == 0
    full, bare = (pool([proposer], made_up.RARE) for proposer in (context, stripped))
    assert full.targets == bare.targets
    for name, column in full.columns.items():
        np.testing.assert_allclose(bare.columns[name], column, rtol=1e-5)


def test_texts_with_nothing_in_common_offer_nothing():
    context = fitted(["one two three"], ["раз два три"], [])
    assert context.consult(["one", "one two"]).offers == [{}, {}]
    assert len(context.texts.sure_pairs()) == 0


def test_compounds_are_cut_where_their_parts_are_commoner():
    filler = [f"wort{number}" for number in range(1000)]
    corpus = index_text(["Datei System Arbeit " * 9, *filler * 2, "Arbeitsdatei-Dateisystem"])
    pieces = Pieces.of(corpus)
    (start,) = corpus.occurrences("arbeitsdatei-dateisystem")
    places = np.arange(*pieces.starts[start : start + 2])
    assert [pieces.keys[row] for row in pieces.tokens[places]] == ["arbeit", "datei", "datei", "system"]
    assert pieces.locate(places)[1].tolist() == [[0, 6], [7, 12], [13, 18], [18, 24]]


def test_the_index_finds_what_comparing_every_pair_finds():
    bags = Bags.of(Pieces.of(index_text(made_up.texts()[0][:200])))
    index, size = bags.inverted, len(bags.inverted.mass)
    found = match(bags, bags, 9.0 * eye_array(bags.stems.shape[0]), np.arange(size), 5000, lambda _: None)
    dense = np.zeros((size, len(index.idf)))
    dense[np.repeat(np.arange(size), np.diff(index.bags.bounds)), index.bags.columns] = 1
    scores = (dense * index.idf) @ dense.T / np.sqrt(np.outer(index.mass, index.mass))
    assert np.allclose(found.scores, scores[tuple(found.pairs.T)], atol=1e-5)
    assert np.allclose(
        np.maximum.reduceat(found.scores, np.unique(found.pairs[:, 0], True)[1]), scores.max(axis=1)
    )


def test_a_rival_or_a_low_score_lowers_trust():
    alone, rivals, _, low = Matches(
        np.array([[0, 0], [1, 1], [1, 2], [2, 3]]), np.array([0.8, 0.8, 0.8, 0.2])
    ).trust()
    assert alone > 0.99 > 0.8 > rivals > 0.1 > low


def test_posteriors_equal_a_sum_over_all_alignments():
    words, places = 4, 3
    emissions = np.random.default_rng(0).gamma(0.5, 3, (words, places)).astype(np.float32)
    total, expected = 0, np.zeros((words, places))
    for path in itertools.product(itertools.product(range(places), (False, True)), repeat=words):
        chance, last = 1.0, -1
        for word, (place, linked) in enumerate(path):
            if linked:
                chance *= (hmm._FAR / places + hmm._JUMPS[place - last + hmm._REACH]) * emissions[word, place]
            else:
                chance *= hmm._NO_PARTNER * (place == last) + hmm._DRIFT / places
            last = place
        total += chance
        for word, (place, linked) in enumerate(path):
            expected[word, place] += chance * linked
    assert np.allclose(hmm._posteriors(emissions), expected / total, atol=1e-5)
