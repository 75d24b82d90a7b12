import re
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rarelex.language.indexing import index_text
from rarelex.language.segmentation import LONGEST_SENTENCE, sentences, tokens


@pytest.mark.parametrize(
    ("paragraph", "expected"),
    [
        ("It works. Does it? Yes!", ["It works.", "Does it?", "Yes!"]),
        ("Siehe z. B. Kapitel 3.1 dort. Danke.", ["Siehe z. B. Kapitel 3.1 dort.", "Danke."]),
        ("Open a.php?id=Q now. I don't. Go", ["Open a.php?id=Q now.", "I don't.", "Go"]),
        ("यह है। वह है।", ["यह है।", "वह है।"]),
        ("هذا صحيح؟ نعم", ["هذا صحيح؟", "نعم"]),
        ("Sil\u00adbe\u00a0 und\tTab\x00", ["Silbe und Tab"]),
        (" \u200b ", []),
    ],
)
def test_sentences(paragraph, expected):
    assert list(sentences(paragraph)) == expected


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("A read-only file (libc.so).", "A read-only file ( libc.so ) ."),
        ("Ein- und Ausgabe: O_RDONLY", "Ein - und Ausgabe : O_RDONLY"),
        ("हिन्दी भाषा", "हिन्दी भाषा"),
        ("می\u200cخواهم", "می\u200cخواهم"),
    ],
)
def test_tokens(sentence, expected):
    assert [token.strip() for token in tokens(sentence)] == expected.split(" ")


def test_a_run_with_no_full_stop_is_cut_between_words():
    cut = list(sentences("word " * 1000))
    assert max(map(len, cut)) <= LONGEST_SENTENCE
    assert " ".join(cut).split() == ["word"] * 1000


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.text(max_size=30) | st.text("aB '’-_.İΣ\n", max_size=12), max_size=5))
def test_any_text_is_kept_whole_whatever_its_order(paragraphs):
    corpus, reverse = index_text(paragraphs), index_text(reversed(paragraphs))
    kept = [corpus.sentence(index) for index in range(len(corpus))]
    assert [index_text([sentence]).sentence(0) for sentence in kept] == kept
    assert kept == [reverse.sentence(index) for index in range(len(reverse))]
    assert corpus.vocabulary.words == reverse.vocabulary.words
    assert len(corpus.vocabulary.rows) == len(corpus.vocabulary)
    assert np.array_equal(corpus.tokens, reverse.tokens)


def test_counts_include_repeated_sentences():
    text = "The file is a file. The file is a file. Is it?"
    corpus = index_text([text])
    assert len(corpus) == 2
    assert dict(zip(corpus.vocabulary.keys, corpus.counts, strict=True)) == Counter(
        re.findall(r"\w+|\S", text.lower())
    )


def test_capitals_at_the_start_of_a_sentence_do_not_count():
    corpus = index_text(["Das geht. Das auch. Das ist das Haus. Linux läuft. Open File nie. Ein Open File."])
    assert [corpus.spelling(key) for key in ("das", "haus", "linux", "das haus", "open file", "fehlt")] == [
        *("das", "Haus", "Linux", "das Haus", "Open File"),
        None,
    ]


def test_decomposed_letters_are_the_same_word():
    assert index_text(["Mu\u0308ll und Müll"]).count("müll") == 2


def test_a_clitic_is_detached_only_from_a_word_that_stands_alone():
    corpus = index_text(["Le système d'exploitation et une exploitation. The user's user don't."])
    assert [corpus.count(key) for key in ("exploitation", "user", "don't")] == [2, 2, 1]
    assert corpus.spelling("système d'exploitation") == "système d'exploitation"


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.sets(st.text("abc", min_size=1, max_size=8), max_size=6), st.text("abcd", min_size=1, max_size=3))
def test_occurrences_equal_a_search_of_each_sentence(lines, term):
    corpus = index_text(" ".join(line) for line in lines)
    starts = corpus.occurrences(" ".join(term))
    assert len(starts) == sum(line.startswith(term, at) for line in lines for at in range(len(line)))
    assert all(corpus.quote(start, start + len(term)) == " ".join(term) for start in starts)
