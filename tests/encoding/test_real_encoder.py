"""Multilingual MiniLM, against sentence-transformers itself."""

import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from rarelex.core import RarelexError, RarelexWarning
from rarelex.encoding import Encoder
from rarelex.encoding.encoder import _loaded

pytestmark = [pytest.mark.extra, pytest.mark.filterwarnings("ignore:Downloading the encoder")]

NAME = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ENGLISH = ["wind turbine", "blood pressure", "spreadsheet", "dog", "the rate of interest"]
OTHERS = ["Windkraftanlage", "血圧", "feuille de calcul", "собака", "tipo de interés"]
TERMS = [*ENGLISH, *OTHERS, "", "long " * 400]


@pytest.fixture(scope="module")
def encoder():
    return Encoder.open(NAME)


@pytest.fixture(scope="module")
def expected(encoder):
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(str(encoder._folder()), device="cpu").encode(TERMS, normalize_embeddings=True)


def test_terms_find_their_translations_whatever_their_batch(encoder, expected, capfd):
    capfd.readouterr()
    rows = encoder.embed(TERMS)
    assert ((rows[:5] @ rows[5:10].T).argmax(axis=1) == np.arange(5)).all()
    assert np.vecdot(rows, expected).min() > 0.995
    np.testing.assert_allclose([encoder.embed([term])[0] for term in TERMS], rows, atol=1e-4)
    assert capfd.readouterr() == ("", "")


def test_a_cpu_that_keeps_to_floats(encoder, expected, monkeypatch):
    monkeypatch.setattr("torch.cpu.get_capabilities", dict)
    rows = _loaded.__wrapped__(encoder, "cpu").vectors(TERMS, lambda amount: None)
    np.testing.assert_allclose(rows, expected, atol=1e-5)


def test_a_cpu_with_avx2_alone(encoder, expected, tmp_path):
    script = f"""
import numpy, torch
from rarelex.encoding import Encoder
has = torch.cpu.get_capabilities()["avx2"]
torch.cpu.get_capabilities = lambda: dict(avx2=has)
numpy.save("rows", {encoder!r}.embed({TERMS!a}))
"""
    masked = os.environ | {"ONEDNN_MAX_CPU_ISA": "AVX2"}
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, env=masked, check=True)
    assert np.vecdot(np.load(tmp_path / "rows.npy"), expected).min() > 0.99


def test_a_folder_is_known_by_its_files(encoder, tmp_path):
    for file in encoder._folder().iterdir():
        (tmp_path / file.name).symlink_to(file)
    local = Encoder.open(tmp_path)
    assert (local.embed(ENGLISH) == encoder.embed(ENGLISH)).all()
    (tmp_path / "model.safetensors").unlink()
    (tmp_path / "model.safetensors").write_bytes(b"cut short")
    with pytest.raises(RarelexError, match="have changed since"):
        local.embed(ENGLISH)
    with pytest.raises(RarelexError, match="cannot be loaded"):
        Encoder.open(tmp_path).embed(ENGLISH)
    with pytest.raises(RarelexError, match="is not a folder"):
        Encoder.open(str(tmp_path / "absent"))


def test_without_the_network(encoder, monkeypatch, tmp_path):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    assert Encoder.open(NAME) == encoder
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    with pytest.raises(RarelexError, match=r"could not be downloaded.*hf download"):
        Encoder.open(NAME)


def test_the_size_is_stated_before_the_download(monkeypatch):
    from rarelex.encoding import hub

    sizes = {"model.safetensors": (1_900_000_000, True), "tokenizer.json": (500_000_000, False)}
    listed = [
        SimpleNamespace(filename=name, file_size=size, will_download=is_missing, commit_hash="abc")
        for name, (size, is_missing) in sizes.items()
    ]
    fetched = []
    monkeypatch.setattr(
        hub, "snapshot_download", lambda *_, dry_run=False, **__: listed if dry_run else "abc"
    )
    with pytest.warns(RarelexWarning, match=r"1\.9 GB") as said:
        monkeypatch.setattr(hub, "hf_hub_download", lambda _, file, **__: fetched.append((file, len(said))))
        assert hub._download(NAME, None) == Path("abc")
    assert fetched == [("model.safetensors", 1)]
