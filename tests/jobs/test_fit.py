import numpy as np
import pytest
from gensim.models import KeyedVectors
from scipy.linalg import orthogonal_procrustes
from twins import CYRILLIC, twins, words

import rarelex
from rarelex import RarelexError, RarelexWarning
from rarelex.core import Dictionary, Supervision
from rarelex.jobs.fitting import spaces
from rarelex.translator import examples

SOURCE, TARGET, PAIRS = twins()
SEEDS, DEV, TEST = PAIRS[:400], PAIRS[400:520], PAIRS[520:]


def accuracy(translator, pairs=TEST):
    results = translator.translate([source for source, _ in pairs], k=1)
    return np.mean([[answer.target for answer in results[source]] == [target] for source, target in pairs])


@pytest.fixture(scope="module")
def default():
    return rarelex.fit(SOURCE, TARGET, seeds=SEEDS, dev=DEV)


def test_the_procrustes_preset_is_the_dense_formula():
    def prepared(vectors):
        vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
        vectors = vectors - vectors.mean(axis=0)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    x, y = prepared(SOURCE[1]), prepared(TARGET[1])
    cosines = x @ orthogonal_procrustes(x[:400], y[:400])[0] @ y.T
    results = rarelex.fit(SOURCE, TARGET, seeds=SEEDS, preset="procrustes").translate(SOURCE[0], k=3)
    for row, answers in zip(cosines, results.values(), strict=True):
        assert [answer.target for answer in answers] == [TARGET[0][j] for j in np.argsort(-row)[:3]]
        assert [answer.score for answer in answers] == pytest.approx(np.sort(row)[:-4:-1], abs=1e-4)


@pytest.mark.parametrize(("preset", "mapping"), [("huang2020", None), ("braune2018", "ridge")])
def test_the_papers_presets_translate(preset, mapping):
    assert (
        accuracy(rarelex.fit(SOURCE, TARGET, seeds=SEEDS[:200], dev=DEV, preset=preset, mapping=mapping))
        > 0.9
    )


@pytest.mark.parametrize(
    ("preset", "solver", "is_exact"),
    [
        ("procrustes", None, True),
        ("procrustes", "fast", False),
        ("default", None, False),
        ("default", "exact", True),
    ],
)
def test_baselines_search_a_large_vocabulary_exactly(monkeypatch, preset, solver, is_exact):
    monkeypatch.setattr("rarelex.retrieval.search.EXACT_SIZE", 100)
    model = rarelex.fit(SOURCE, TARGET, seeds=SEEDS[:50], preset=preset, retrieval="nn", solver=solver)
    assert (model.spaces[0].search.index is None) == is_exact


def test_the_rule_is_not_chosen_on_a_sample_made_of_the_queries(monkeypatch):
    fitted_on, fit_search = [], spaces.fit_search

    def recorded(rule, source, target, **settings):
        fitted_on.append(len(source))
        return fit_search(rule, source, target, **settings)

    monkeypatch.setattr(spaces, "_TRIAL_WORDS", 20)
    monkeypatch.setattr(spaces, "fit_search", recorded)
    rarelex.fit(SOURCE, TARGET, seeds=SEEDS, dev=DEV)
    assert fitted_on == [40, 40, 40, 40, 600]


def test_the_ensemble_learns_to_ignore_a_useless_space():
    useless = (TARGET[0], np.random.default_rng(1).standard_normal((600, 16)))
    with pytest.warns(RarelexWarning, match="FAILED"):
        model = rarelex.fit(
            SOURCE, useless, spaces=[(SOURCE, TARGET)], seeds=SEEDS, dev=DEV, preset="procrustes"
        )
    assert model.ranker.weights[0] < model.ranker.weights[1]
    assert accuracy(model) > 0.9


def test_edit_similarity_alone_finds_the_closest_spelling():
    target = ([word + "x" for word in SOURCE[0]], TARGET[1])
    seeds = list(zip(SOURCE[0], target[0], strict=True))[:100]
    model = rarelex.fit(SOURCE, target, seeds=seeds, preset="procrustes", edit="only")
    word = SOURCE[0][-1]
    (answer,) = model.translate(word, k=1)[word]
    assert (answer.target, answer.score) == (word + "x", pytest.approx(1 - 1 / (2 * len(word) + 1)))


def test_the_main_fixture_cannot_be_solved_without_the_mapping(default):
    scrambled = (TARGET[0], np.random.default_rng(0).permutation(TARGET[1]))
    with pytest.warns(RarelexWarning, match="FAILED"):
        assert accuracy(rarelex.fit(SOURCE, scrambled, seeds=SEEDS, dev=DEV)) < 0.1
    assert accuracy(default) > 0.9


def test_words_with_no_vector_are_transliterated_and_marked():
    source, target, pairs = twins(cognates=True)
    default = rarelex.fit(source, target, seeds=pairs[:400], dev=pairs[400:520])
    unseen = [word for word in words(60, seed=9) if word not in SOURCE[0]]
    results = default.translate(unseen, k=1)
    right = [a for word, (a,) in results.items() if a.target == word.translate(CYRILLIC) + "й"]
    assert len(right) > 0.9 * len(unseen)
    assert not any(answer.attested for answer in right)
    assert np.mean([answer.origin == "spelling" for answer in right]) > 0.9
    attested = default.translate(unseen, attested_only=True)
    assert all(answer.target in target[0] for answers in attested.values() for answer in answers)


def test_a_known_word_gets_its_dictionary_translation_first():
    model = rarelex.fit(SOURCE, TARGET, seeds=[*SEEDS[1:50], (SEEDS[0][0], "Sonderfall")])
    first, second = model.translate(SEEDS[0][0].upper(), k=2)[SEEDS[0][0].upper()]
    assert (first.target, first.origin, first.attested) == ("Sonderfall", "dictionary", False)
    assert (second.target, second.rank) == (SEEDS[0][1], 2)


def test_dictionary_answers_keep_the_users_capitals():
    target = ([word.title() for word in TARGET[0]], TARGET[1])
    seeds = [*SEEDS[:50], (SEEDS[50][0], SEEDS[50][1].upper())]
    results = rarelex.fit(SOURCE, target, seeds=seeds).translate([SEEDS[0][0], SEEDS[50][0]], k=1)
    assert [answers[0].target for answers in results.values()] == [SEEDS[0][1], SEEDS[50][1].upper()]


@pytest.mark.parametrize("word", ["2024", "3.14", "😀", "日本語", "C++", "x86", "-"])
def test_numbers_symbols_and_unknown_scripts_are_copied(default, word):
    assert [(answer.target, answer.origin) for answer in default.translate(word)[word]] == [(word, "copy")]


def test_invisible_characters_in_a_query_are_ignored(default):
    word = f"\ufeff{TEST[0][0]}\u200b"
    assert default.translate(word)[word][0].target == TEST[0][1]


def test_a_space_that_failed_has_no_say():
    useless = (TARGET[0][::-1], np.random.default_rng(1).standard_normal((600, 16)))
    seeds, test = [(s, TARGET[0][i]) for i, s in enumerate(SOURCE[0][:60])], PAIRS[100:150]
    with pytest.warns(RarelexWarning, match="FAILED for pair 1 of the 2"):
        model = rarelex.fit(SOURCE, useless, spaces=[(SOURCE, TARGET)], seeds=seeds)
    assert accuracy(model, test) > 0.9


def test_a_failed_mapping_does_not_drown_the_answers_by_spelling():
    source, target, pairs = twins(cognates=True)
    scrambled = (target[0], np.random.default_rng(0).permutation(target[1]))
    with pytest.warns(RarelexWarning, match="FAILED"):
        assert accuracy(rarelex.fit(source, scrambled, seeds=pairs[:80]), pairs[500:]) > 0.8


def test_few_seeds_are_helped_by_identical_strings_and_never_held_out():
    target = ([s if 20 <= row < 150 else t for row, (s, t) in enumerate(PAIRS)], TARGET[1])
    model = rarelex.fit(SOURCE, target, seeds=[*PAIRS[:10], *((f"{s} x", t) for s, t in PAIRS[150:230])])
    assert model.info["alignments"][0]["start"] == "seeds and identical strings"
    assert model.supervision.taught.only(set(SOURCE[0])) == Dictionary.of(PAIRS[:10])
    assert accuracy(model) > 0.9


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"dev": [(s, s + "q") for s, _ in DEV]}, "Is the file for this language"),
        ({"dev": SEEDS[:30]}, "30 of the 30 dev words are also seeds"),
        ({"seeds": [*SEEDS[:20], *((s, t + "z") for s, t in SEEDS[20:])]}, "Only 20 of the 400 seed pairs"),
    ],
)
def test_a_likely_mistake_gets_a_warning(arguments, cause):
    with pytest.warns(RarelexWarning, match=cause):
        rarelex.fit(SOURCE, TARGET, **{"seeds": SEEDS, "preset": "procrustes"} | arguments)


@pytest.mark.parametrize("arguments", [{"words": [float("nan")]}, {"k": 0}, {"min_confidence": 80}])
def test_translate_refuses_what_makes_no_sense(default, arguments):
    with pytest.raises(RarelexError):
        default.translate(**{"words": ["kali"]} | arguments)


def test_an_answer_does_not_depend_on_the_batch(default):
    batch = [
        *(source for source, _ in TEST[:10]),
        "kalimuro",
        "bado-kilu",
        "x",
        "日本語",
        " ",
        "_",
        "-",
        "a" * 999,
    ]
    together = default.translate(batch)
    for word in batch:
        alone = default.translate(word)[word]
        assert [a.target for a in alone] == [a.target for a in together[word]]
        assert [a.score for a in alone] == pytest.approx([a.score for a in together[word]], abs=1e-3)


def test_min_confidence_keeps_the_surer_answers(default):
    word = TEST[0][0]
    assert [answer.target for answer in default.translate(word, min_confidence=0.5)[word]] == [TEST[0][1]]
    assert default.info["calibration"]["on"] == "dev pairs"
    with pytest.raises(RarelexError, match="not calibrated"):
        rarelex.fit(SOURCE, TARGET, seeds=SEEDS, preset="procrustes").translate(word, min_confidence=0.5)


def test_the_ranker_learns_only_from_pairs_that_nothing_else_saw(monkeypatch):
    """The labels are random, so any skill that the ranker finds on them has leaked."""
    random = np.random.default_rng(0)
    dev = list(zip(SOURCE[0][400:], random.permutation(TARGET[0][400:]).tolist(), strict=True))
    mapped, align = set(), spaces.mapping.align
    monkeypatch.setattr(
        spaces.mapping,
        "align",
        lambda s, t, rows, *a, **k: mapped.update(rows[:, 0]) or align(s, t, rows, *a, **k),
    )
    asked, pool = [], examples.pool
    monkeypatch.setattr(examples, "pool", lambda *arguments: asked.append(arguments) or pool(*arguments))
    model = rarelex.fit(SOURCE, TARGET, seeds=SEEDS, dev=dev)
    unseen = {query for _, queries in asked for query in queries}
    assert len(unseen) > len(dev)
    assert not {SOURCE[0][row] for row in mapped} & unseen
    for proposers, queries in asked:
        lexicon = next(proposer.lexicon for proposer in proposers if hasattr(proposer, "lexicon"))
        assert lexicon.known.only(unseen)
        assert not lexicon.known.only(set(queries))
    assert len(asked) == examples.FOLDS
    assert model.info["calibration"]["p_at_1"] < 0.05


def test_the_ranker_is_not_taught_a_seed_dictionarys_padding():
    seeds = [
        ("small", "small"),
        ("small", "kleinen"),
        ("small", "klein"),
        ("small", "gering"),
        ("oslo", "oslo"),
    ]
    told = Supervision(
        Dictionary.of(seeds), Dictionary.of([("big", "groß"), ("big", "große")]), ["small", "oslo"]
    )
    expected = {"big": ["groß", "große"], "small": ["klein", "gering"], "oslo": ["oslo"]}
    assert examples.best_answers(told).answers == expected


def test_no_seeds_are_needed_where_the_vocabularies_share_words():
    target = ([s if row < 150 else t for row, (s, t) in enumerate(PAIRS)], TARGET[1])
    model = rarelex.fit(SOURCE, target)
    assert model.info["alignments"][0]["start"] == "identical strings"
    assert accuracy(model) > 0.9


def test_fifty_words_and_unequal_dimensions_will_do():
    source = KeyedVectors(16)
    source.add_vectors(SOURCE[0][:50], SOURCE[1][:50])
    target = (TARGET[0][:50], np.hstack([TARGET[1][:50], TARGET[1][:50, :5]]))
    assert accuracy(rarelex.fit(source, target, seeds=PAIRS[:35]), PAIRS[35:50]) > 0.8


def test_case_and_unicode_form_do_not_matter_and_the_usual_spelling_comes_back():
    target = ([word.title() for word in TARGET[0]], TARGET[1])
    seeds = [(source.upper(), word.replace("й", "и\u0306")) for source, word in SEEDS]
    model = rarelex.fit(SOURCE, target, seeds=seeds, preset="procrustes")
    assert accuracy(model, [(source, word.title()) for source, word in TEST]) > 0.9


def test_junk_tokens_are_never_offered():
    target = ([*TARGET[0][:-2], "</s>", "x" * 300], TARGET[1])
    results = rarelex.fit(SOURCE, target, seeds=SEEDS[:100]).translate(SOURCE[0][-2:], k=50)
    assert not {answer.target for answers in results.values() for answer in answers} & set(target[0][-2:])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"seeds": Dictionary.of(SEEDS).swapped()}, "swapped"),
        ({"seeds": SEEDS, "dev": Dictionary.of(DEV).swapped()}, "dev pairs: the columns seem to be swapped"),
        ({"seeds": SEEDS[:4]}, "Only 4 of the 4 seed pairs"),
        ({"seeds": []}, "Only 0 of the 0 seed pairs"),
        ({"seeds": [(s, t + "z") for s, t in SEEDS]}, "lack the seeds' target words"),
        ({"seeds": SEEDS, "target": ([w + "_NOUN" for w in TARGET[0]], TARGET[1])}, "carry tags"),
        ({"seeds": SEEDS, "target": (TARGET[0][1:], TARGET[1])}, "599 words, but an array of shape"),
        ({"seeds": ["cat", "dog"]}, "Expected pairs"),
        ({"spaces": ("en.vec", "de.vec")}, "list of pairs"),
        ({"text": True}, "one file or folder"),
        ({"preset": "best"}, "no preset 'best'. Choose from default"),
        ({"retrieval": "knn"}, "no retrieval 'knn'"),
    ],
)
def test_a_mistake_is_named(arguments, cause):
    with pytest.raises(RarelexError, match=cause):
        rarelex.fit(**{"source": SOURCE, "target": TARGET} | arguments)
