"""All that happens around the network, with a stand-in for it."""

import json
import subprocess
import sys
import zlib

import numpy as np
import pytest

from rarelex.core import RarelexError, unit
from rarelex.encoding import Encoder, folder

ENCODER = Encoder("some/model", "abc")
TERMS = ["rotor blade", "Rotorblatt", "", "風車", "a\x00b", "rotor blade", "'; DROP TABLE vectors"]


def vector_of(term):
    return unit(np.random.default_rng(zlib.crc32(term.encode())).standard_normal(8))


class StandIn:
    dimension = 8

    def __init__(self):
        self.asked, self.patience = [], 100

    def vectors(self, terms, advance):
        if len(self.asked) >= self.patience:
            raise KeyboardInterrupt
        self.asked += terms
        return np.array([vector_of(term) for term in terms], np.float32)


@pytest.fixture
def network(monkeypatch):
    network = StandIn()
    monkeypatch.setattr("rarelex.encoding.encoder._loaded", lambda encoder, device: network)
    monkeypatch.setattr("rarelex.encoding.encoder._STRETCH", 2)
    return network


def test_rows_follow_the_terms_and_each_is_computed_once(network):
    rows = ENCODER.embed(TERMS)
    assert rows.dtype == np.float32
    np.testing.assert_allclose(rows, [vector_of(term) for term in TERMS], atol=1e-3)
    np.testing.assert_allclose(np.linalg.norm(rows, axis=1), 1, atol=1e-6)
    assert sorted(network.asked) == sorted(set(TERMS))
    assert ENCODER.embed([]).shape == (0, 8)


def test_an_interrupted_job_resumes_with_the_same_result(network, tmp_path):
    network.patience = 4
    with pytest.raises(KeyboardInterrupt):
        ENCODER.embed(TERMS, keep=tmp_path / "kept")
    network.patience = 100
    resumed = ENCODER.embed(TERMS, keep=tmp_path / "kept")
    assert sorted(network.asked) == sorted(set(TERMS))
    assert (resumed == ENCODER.embed(TERMS)).all()


def test_another_revision_does_not_take_the_kept_vectors(network, tmp_path):
    for encoder in (ENCODER, Encoder(ENCODER.name, "def"), ENCODER):
        encoder.embed(["hub"], keep=tmp_path)
    assert network.asked == ["hub", "hub"]


def test_kept_terms_load_no_library(network, tmp_path):
    ENCODER.embed(["hub"], keep=tmp_path)
    script = f"""
import sys
from rarelex.encoding import Encoder
print({ENCODER!r}.embed(["hub"], keep=".").size, *{{"torch", "numba", "huggingface_hub"}} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True).split() == ["8"]


def test_a_damaged_cache_is_named(network, tmp_path):
    (tmp_path / "abc.sqlite").write_text("not a database" * 50)
    with pytest.raises(RarelexError, match=r"abc\.sqlite.*delete it"):
        ENCODER.embed(TERMS, keep=tmp_path)


def test_a_missing_extra_gives_its_install_command(monkeypatch):
    monkeypatch.setattr("rarelex.encoding.encoder.find_spec", lambda module: None)
    for use in (lambda: Encoder.open("some/model"), lambda: ENCODER.embed(["hub"])):
        with pytest.raises(RarelexError, match=r"pip install '\.\[encoder\]'"):
            use()


@pytest.mark.parametrize(
    ("kind", "weights", "message"),
    [
        ("sentence_transformers.models.Dense", "pytorch_model.bin", r"dense.model\.safetensors.*pickles"),
        ("their_code.Dense", "model.safetensors", "their_code.Dense, which rarelex does not run"),
    ],
)
def test_pickles_and_code_are_refused(tmp_path, kind, weights, message):
    (tmp_path / "dense").mkdir()
    (tmp_path / "dense" / weights).touch()
    (tmp_path / "modules.json").write_text(json.dumps([{"path": "dense", "type": kind}]))
    with pytest.raises(RarelexError, match=message):
        folder.checked(tmp_path, "theirs")


@pytest.mark.parametrize("listed", ["", "{", "[1]", '[{"path": 1, "type": 2}]', "[{}]"])
def test_a_damaged_list_of_modules(tmp_path, listed):
    (tmp_path / "modules.json").write_text(listed)
    with pytest.raises(RarelexError, match=r"damaged modules\.json"):
        folder.checked(tmp_path, "theirs")
