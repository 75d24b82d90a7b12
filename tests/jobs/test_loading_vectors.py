from itertools import product

import numpy as np
import pytest
import wordfreq

from rarelex.core import RarelexWarning
from rarelex.jobs.vectors import load_vectors

pytestmark = pytest.mark.filterwarnings("error::rarelex.core.RarelexWarning")

GERMAN = [word for word in wordfreq.top_n_list("de", 1200) if word.isalpha()]
MADE_UP = ["".join(letters) for letters in product("bkqxz", "auy", "qvxz", "jqw")]


def rows_for(words):
    return np.random.default_rng(0).normal(size=(len(words), 6)).astype(np.float32)


@pytest.fixture(params=["file", "array"])
def given(request, tmp_path):
    def give(words, matrix=None):
        matrix = rows_for(words) if matrix is None else matrix
        if request.param == "array":
            return words, matrix
        lines = (f"{word} {' '.join(map(str, row))}\n" for word, row in zip(words, matrix, strict=True))
        (tmp_path / "v.txt").write_text("".join(lines), encoding="utf-8")
        return tmp_path / "v.txt"

    return give


def test_sound_vectors_stay_as_they_are_and_their_language_is_known(given):
    embeddings, language, inspection = load_vectors(given(GERMAN))
    assert embeddings.vocabulary.words == GERMAN and (embeddings.vectors == rows_for(GERMAN)).all()
    assert (language.code, inspection.remarks) == ("de", [])


@pytest.mark.parametrize("reverse", [False, True])
def test_alphabetical_words_are_ordered_by_frequency_before_any_are_cut(given, reverse):
    words = sorted(GERMAN, reverse=reverse)
    with pytest.warns(RarelexWarning, match="alphabetical order.*how common they are in German"):
        embeddings = load_vectors(given(words), max_words=100).embeddings
    assert embeddings.vocabulary.words[:3] == GERMAN[:3] and len(embeddings) == 100
    assert (embeddings.vectors[0] == rows_for(words)[words.index(GERMAN[0])]).all()


def test_alphabetical_words_of_an_unknown_language_get_a_warning(given):
    with pytest.warns(RarelexWarning, match="alphabetical order.*put the commonest words first"):
        assert load_vectors(given(MADE_UP)).embeddings.vocabulary.words == MADE_UP


@pytest.mark.parametrize("words", [GERMAN[:150] + sorted(GERMAN[150:]), [f"w{n:04}" for n in range(300)]])
def test_sorted_ties_and_numbered_words_are_not_alphabetical(given, words):
    assert load_vectors(given(words)).embeddings.vocabulary.words == words


def test_of_words_that_share_a_row_the_first_stays(given):
    matrix = rows_for(GERMAN)[np.arange(len(GERMAN)) % 300]
    matrix[-1, -1] += 1
    with pytest.warns(RarelexWarning, match=f"{len(GERMAN) - 301} skipped for sharing the vector"):
        assert load_vectors(given(GERMAN, matrix)).embeddings.vocabulary.words == [*GERMAN[:300], GERMAN[-1]]


def test_a_few_shared_rows_are_only_counted(given):
    matrix = rows_for(GERMAN)
    matrix[7] = matrix[5]
    embeddings, _, inspection = load_vectors(given(GERMAN, matrix))
    assert len(embeddings) == len(GERMAN) and inspection.remarks[0].times == 1


@pytest.mark.parametrize(
    ("words", "kept", "message"),
    [
        (["der", "ENTITY/Berlin", "berlin", "##"], [0, 2, 3], "1 skipped as entities"),
        (["[CLS]", "der", "##ung", "berlin", "##"], [1, 3, 4], "vocabulary of word pieces"),
        (["<unk>", "▁der", "ung", "▁berlin", "▁##"], [1, 3, 4], "vocabulary of word pieces"),
        (["der|DET", "berlin|GPE", "der|PRON", "##|X"], [0, 1, 3], "4 read without their tag"),
    ],
)
def test_only_words_stay(given, words, kept, message):
    with pytest.warns(RarelexWarning) as warned:
        embeddings = load_vectors(given(words)).embeddings
    assert message in str(warned[0].message)
    assert embeddings.vocabulary.words == ["der", "berlin", "##"]
    assert (embeddings.vectors == rows_for(words)[kept]).all()


@pytest.mark.parametrize("code", ["tr", ""])
def test_turkish_capitals(given, code):
    embeddings = load_vectors(given(["İzmir", "Işık", "ışık", "iş", "İş"]), code=code).embeddings
    assert embeddings.vocabulary.words == ["İzmir", "Işık", "iş"]
    assert embeddings.head(2).vocabulary.keys == ["izmir", "ışık"]
