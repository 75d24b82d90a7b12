import gzip
import mmap

import fasttext
import numpy as np
import pytest
from gensim.models.fasttext import load_facebook_vectors
from hypothesis import given, settings
from hypothesis import strategies as st

from rarelex.core import Embeddings, RarelexError, Subwords, Vocabulary, unit
from rarelex.core.subwords import Typed
from rarelex.formats.vectors.files import read_vectors, write_vectors
from rarelex.jobs.vectors import load_vectors

TEXT = "__label__stray die größe der tür ändert sich\nцарь и ёлка 日本語 🙂 die tür a\n" * 20
UNSEEN = ["Türgrößen", "царевна", "語", "x", "🙂🙃"]


def train(folder, name, trainer=fasttext.train_unsupervised, text=TEXT, **options):
    (folder / "text").write_text(text, encoding="utf-8")
    settings = {"dim": 8, "bucket": 997, "minCount": 1, "epoch": 1, "thread": 1, "verbose": 0} | options
    model = trainer(str(folder / "text"), **settings)
    model.save_model(str(folder / name))
    return model, folder / name


def vectors_of(model, words):
    """From fastText's own choice of rows, since some builds scale `model[word]` to unit length."""
    matrix = model.get_input_matrix()
    chosen = [matrix[model.get_subwords(word)[1].astype(int)] for word in words]
    return np.reshape([rows.sum(axis=0) / max(len(rows), 1) for rows in chosen], (-1, matrix.shape[1]))


@pytest.fixture(scope="module", params=[(3, 6), (1, 2), (5, 5)])
def trained(request, tmp_path_factory):
    return train(tmp_path_factory.mktemp("fasttext"), "m.bin", minn=request.param[0], maxn=request.param[1])


def test_words_counts_and_vectors_equal_fasttexts(trained):
    model, path = trained
    ours = read_vectors(path)
    words, counts = model.get_words(include_freq=True)
    assert ours.vocabulary.words == words
    assert "</s>" in words and "__label__stray" not in words
    assert ours.counts.tolist() == counts.tolist()
    np.testing.assert_allclose(ours.vectors, vectors_of(model, words), atol=1e-7)
    np.testing.assert_allclose(ours.subwords.vectors(UNSEEN), vectors_of(model, UNSEEN), atol=1e-7)
    assert read_vectors(path, max_words=3).counts.tolist() == counts[:3].tolist()


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.text(st.characters(codec="utf-8", min_codepoint=33), max_size=12), max_size=4))
def test_any_unseen_word_gets_fasttexts_vector(trained, stems):
    model, path = trained
    words = [f"{stem}q" for stem in stems]
    expected = vectors_of(model, words)
    np.testing.assert_allclose(read_vectors(path).subwords.vectors(words), expected, atol=1e-7)


def test_buckets_are_mapped_even_from_a_compressed_file(trained, file):
    plain = read_vectors(trained[1])
    packed = read_vectors(file("m.bin.gz", gzip.compress(trained[1].read_bytes())))
    assert (packed.vectors == plain.vectors).all()
    for buckets in (plain.subwords.buckets, packed.subwords.buckets):
        assert isinstance(buckets.base.base.obj, mmap.mmap)


@pytest.mark.parametrize("text", [TEXT, TEXT.replace("tür", "Tür")], ids=["lower", "cased"])
def test_capitals_count_only_for_a_model_that_learned_them(tmp_path, text):
    model, path = train(tmp_path, "m.bin", text=text.replace("__label__", ""))
    expected = vectors_of(model, ["türgrößen" if text == TEXT else "Türgrößen"])
    typed = Typed.of("türgrößen", "Türgrößen")
    for source in (path, load_facebook_vectors(str(path))):
        subwords = load_vectors(source, code="de").embeddings.subwords
        np.testing.assert_allclose(subwords.vectors([typed]), expected, atol=1e-7)


def test_a_model_without_subwords(tmp_path):
    model, path = train(tmp_path, "m.bin", maxn=0)
    ours = read_vectors(path)
    assert ours.subwords is None
    assert (ours.vectors == model.get_input_matrix()[: len(ours)]).all()


@pytest.mark.parametrize("counts", [None, np.array([9, 7, 5, 3])])
def test_what_we_write_loads_in_fasttext_and_gensim(tmp_path, counts):
    random = np.random.default_rng(0)
    subwords = Subwords(random.normal(size=(50, 6)).astype(np.float32), 3, 5)
    matrix = random.normal(size=(4, 6)).astype(np.float32)
    path = tmp_path / "m.bin"
    write_vectors(Embeddings(Vocabulary(["Tür", "царь", "file system", "a"]), matrix, counts, subwords), path)
    words = ["Tür", "царь", "file_system", "a", *UNSEEN]
    expected = np.concatenate([matrix, subwords.vectors(UNSEEN)])
    for theirs in (fasttext.load_model(str(path)), load_facebook_vectors(str(path))):
        np.testing.assert_allclose(
            unit(np.array([theirs[word] for word in words])), unit(expected), atol=1e-5
        )
    again = read_vectors(path)
    np.testing.assert_allclose(again.vectors, matrix, atol=1e-5)
    assert again.counts.tolist() == ([4, 3, 2, 1] if counts is None else [9, 7, 5, 3])


@pytest.mark.parametrize("cutoff", [0, 300])
def test_a_quantised_model_is_refused_by_name(tmp_path, cutoff):
    model, _ = train(tmp_path, "m.bin", fasttext.train_supervised, wordNgrams=2, bucket=400)
    model.quantize(cutoff=cutoff)
    model.save_model(str(tmp_path / "m.ftz"))
    with pytest.raises(RarelexError, match=r"quantised.*\.ftz"):
        read_vectors(tmp_path / "m.ftz")


@pytest.mark.parametrize("size", [10, 150, 20_000])
def test_a_model_cut_short_is_refused(trained, file, size):
    with pytest.raises(RarelexError, match="cut short"):
        read_vectors(file("m.bin", trained[1].read_bytes()[:size]))
