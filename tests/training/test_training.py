import subprocess
from contextlib import contextmanager

import made_up_texts as made_up
import numpy as np
import pytest

import rarelex
from rarelex.core import RarelexError, unit
from rarelex.core.messages import watcher
from rarelex.formats.vectors.files import read_vectors
from rarelex.jobs.fitting import training as step
from rarelex.language.indexing import index_text
from rarelex.training.vectors import KINDS, Training, train_vectors


@pytest.fixture(scope="module")
def corpus():
    return index_text(made_up.texts()[0])


@pytest.fixture(scope="module")
def vectors(corpus):
    return train_vectors(corpus, Training(dimension=20, epochs=60), threads=1)


@pytest.mark.parametrize("kind", KINDS)
def test_nouns_of_one_topic_are_neighbours(corpus, kind):
    trained = train_vectors(corpus, Training(kind, dimension=20, epochs=60), threads=1)
    nouns = trained.vectors[trained.vocabulary.find(made_up.NOUNS)]
    nouns = unit(nouns - nouns.mean(axis=0))
    nearest = np.argsort(-nouns @ nouns.T, axis=1)[:, 1]
    assert np.mean((nearest - np.arange(len(nouns))) % made_up.TOPICS == 0) > 0.5  # By chance, 0.05.
    assert (trained.subwords is not None) == kind.startswith("fasttext")
    assert trained.counts.tolist() == [corpus.count(key) for key in trained.vocabulary.keys]
    assert trained.counts.min() == 3


def test_one_thread_gives_the_same_vectors_twice(corpus):
    first, second = (train_vectors(corpus, Training(dimension=8, epochs=1), threads=1) for _ in range(2))
    assert np.array_equal(first.vectors, second.vectors)
    assert np.array_equal(first.subwords.buckets, second.subwords.buckets)


def test_a_written_file_gives_fasttext_the_same_vectors(tmp_path):
    import fasttext

    rarelex.train(made_up.write(tmp_path)[1], tmp_path / "out.bin", dimension=8, epochs=2)
    ours, theirs = read_vectors(tmp_path / "out.bin"), fasttext.load_model(str(tmp_path / "out.bin"))
    assert np.allclose(unit(ours.vectors[0]), unit(theirs[ours.vocabulary.words[0]]), atol=1e-5)
    assert np.allclose(unit(ours.subwords.vectors(["невиданное"])[0]), unit(theirs["невиданное"]), atol=1e-5)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({}, "too little text to train on: 6 words"),
        ({"kind": "glove"}, "word2vec-cbow"),
        ({"epochs": 0}, "0 epochs"),
    ],
)
def test_mistakes_are_named(tmp_path, settings, message):
    (tmp_path / "text.txt").write_text("Far too little. Nothing to learn.")
    with pytest.raises(RarelexError, match=message):
        rarelex.train(tmp_path / "text.txt", tmp_path / "out.vec", **settings)


def test_an_interrupt_ends_the_training_process(corpus, monkeypatch):
    children, start = [], subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda *a, **k: children.append(start(*a, **k)) or children[0])

    @contextmanager
    def interrupt(label, total):
        def advance(amount):
            raise KeyboardInterrupt

        yield advance

    token = watcher.set(interrupt)
    with pytest.raises(KeyboardInterrupt):
        train_vectors(corpus, Training(epochs=100_000))
    watcher.reset(token)
    assert children[0].wait(timeout=30) != 0


def test_a_rerun_trains_only_the_spaces_that_are_missing(tmp_path, monkeypatch):
    trained, paths = [], made_up.write(tmp_path)

    def train_or_stop(corpus, training, label, threads):
        trained.append(label.split()[-1])
        if len(trained) in (2, 4):
            raise KeyboardInterrupt
        return train_vectors(corpus, Training(dimension=4, epochs=1))

    def fit():
        rarelex.fit(*paths, text=True, seeds=made_up.seeds(), preset="procrustes", out=tmp_path / "model")

    monkeypatch.setattr(step, "train_vectors", train_or_stop)
    with pytest.raises(KeyboardInterrupt):
        fit()
    paths[0].write_text(paths[0].read_text() + "\nOne more sentence.")
    with pytest.raises(KeyboardInterrupt):
        fit()
    fit()
    assert trained == ["source", "target", "source", "target", "target"]
    assert not (tmp_path / "model.spaces").exists()
