import json
import tarfile
from pathlib import Path

import fasttext
import numpy as np
import pytest
from gensim.models import KeyedVectors
from scipy.linalg import orthogonal_procrustes
from scipy.stats import ortho_group
from twins import twins, words

import rarelex
from rarelex.core import Embeddings, Subwords, Vocabulary, unit

SOURCE, TARGET, PAIRS = twins(400)
GIVEN = {"source": SOURCE, "target": TARGET}


def fitted(source=SOURCE, target=TARGET, pairs=PAIRS, **settings):
    return rarelex.fit(source, target, seeds=pairs[:200], preset="procrustes", **settings)


def read(folder, name):
    return KeyedVectors.load_word2vec_format(folder / f"{name}.vec")


def accuracy(source, target, pairs):
    return np.mean([target.similar_by_vector(source[s], 1)[0][0] == t for s, t in pairs])


def as_described(folder, vectors):
    """What a user would write from the files alone."""
    described = json.loads((folder / "mapping.json").read_text())
    steps = {
        "unit length": unit,
        "subtract centre": lambda x: x - described["centre"],
        "matrix": lambda x: x @ np.load(folder / "matrix.npy"),
        "add intercept": lambda x: x + described["intercept"],
    }
    for step in [*described["before"], "matrix", *described["after"]]:
        vectors = steps[step](vectors)
    return vectors


@pytest.mark.parametrize(("into", "other"), [("source", "target"), ("target", "source")])
@pytest.mark.parametrize("mapping", ["ridge", "whitened", "contrastive"])
def test_one_side_stays_and_the_other_joins_it(tmp_path, into, other, mapping):
    given = GIVEN | {"target": (TARGET[0], np.c_[TARGET[1], TARGET[1][:, :4] / 2] + 0.3)}
    fitted(**given, mapping=mapping, out=tmp_path / "model")
    rarelex.export(tmp_path / "model", out := tmp_path / "out", into=into)
    assert read(out, into).index_to_key == given[into][0]
    assert (read(out, into).vectors == given[into][1].astype(np.float32)).all()
    np.testing.assert_allclose(read(out, other).vectors, as_described(out, given[other][1]), atol=1e-5)
    assert accuracy(read(out, "source"), read(out, "target"), PAIRS[200:]) > 0.9


def test_a_rotation_is_scipys_either_way(tmp_path):
    x, y = (unit(unit(side) - unit(side).mean(axis=0))[:200] for _, side in (SOURCE, TARGET))
    for into, expected in (("target", orthogonal_procrustes(x, y)), ("source", orthogonal_procrustes(y, x))):
        rarelex.export(fitted(), tmp_path / "out", into=into)
        np.testing.assert_allclose(np.load(tmp_path / "out/matrix.npy"), expected[0], atol=1e-4)
    rarelex.export(fitted(), tmp_path / "out")
    assert {file.name for file in (tmp_path / "out").iterdir()} == {"source.vec", "target.vec", "penalty.tsv"}


def test_two_languages_meet_in_a_third(tmp_path):
    third = words(400, 7), TARGET[1] @ ortho_group.rvs(16, random_state=5)
    rarelex.export(fitted(mapping="contrastive"), tmp_path / "a", into="source")
    pairs = list(zip(SOURCE[0], third[0], strict=True))[::-1]
    rarelex.export(fitted(SOURCE, third, pairs, mapping="contrastive"), tmp_path / "b", into="source")
    bridged = zip(TARGET[0], third[0], strict=True)
    assert accuracy(read(tmp_path / "a", "target"), read(tmp_path / "b", "target"), bridged) > 0.95


def test_fasttext_maps_unseen_words_too(tmp_path):
    random = np.random.default_rng(0)
    subwords = Subwords((random.standard_normal((3000, 16)) + 0.4).astype(np.float32), 3, 4)
    keys, unseen = SOURCE[0], [word + "los" for word in SOURCE[0][:50]]
    source = Embeddings(Vocabulary(keys), subwords.vectors(keys), None, subwords)
    target = TARGET[0], source.vectors @ ortho_group.rvs(16, random_state=1)
    rarelex.export(fitted(source, target), out := tmp_path / "out", into="target")
    assert not (out / "target.bin").exists()
    theirs = fasttext.load_model(str(out / "source.bin"))
    np.testing.assert_allclose([theirs[key] for key in keys], read(out, "source").vectors, atol=1e-4)
    expected = as_described(out, subwords.vectors(unseen))
    assert np.vecdot(unit(np.array([theirs[word] for word in unseen])), expected).mean() > 0.95


def test_a_released_model_has_no_vectors_to_leave_as_they_are(tmp_path):
    with tarfile.open(Path(__file__).parents[1] / "store/format-1.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    with pytest.raises(rarelex.RarelexError, match="Fit it again"):
        rarelex.export(tmp_path / "default", tmp_path / "out", into="source")
    assert not (tmp_path / "out").exists()
    with pytest.raises(rarelex.RarelexError, match="Expected source or target"):
        rarelex.export(tmp_path / "default", tmp_path / "out", into="de")
