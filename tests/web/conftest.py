import shutil
import warnings

import pytest

import rarelex
from rarelex.cli.demo import SAMPLE
from rarelex.jobs.mining.rows import entries
from rarelex.jobs.reviewing.learner import Learner
from rarelex.jobs.reviewing.session import Session
from rarelex.web.app import create_app

TERMS = ["caliper", "sprocket", "headset", "brake pad", "chain", "valve"]


@pytest.fixture(scope="session")
def manual(tmp_path_factory):
    """The demo's texts, and a document with markup in its sentences and its name."""
    folder = shutil.copytree(SAMPLE / "manual", tmp_path_factory.mktemp("web") / "manual")
    for code, sentence in [("en", "The caliper {} is hot."), ("de", "Der Bremssattel {} ist heiß.")]:
        text = sentence.format("<img src=x onerror=alert(1)> {{ 7*7 }}")
        (folder / code / "a&amp;b'.txt").write_text(text, encoding="utf-8")
    return folder


@pytest.fixture(scope="session")
def fitted(manual):
    with warnings.catch_warnings(action="ignore", category=rarelex.RarelexWarning):
        sides, out = (manual / "en", manual / "de"), manual / "bicycle"
        rarelex.fit(*sides, text=True, seeds=manual / "seeds.tsv", mapping="whitened", out=out)
    return out


@pytest.fixture
def model(fitted, tmp_path):
    return shutil.copytree(fitted, tmp_path / "bicycle")


@pytest.fixture
def start(model):
    def start(terms=TERMS, folder=model):
        translator = rarelex.Translator.load(folder)
        return Session(folder, translator, entries(translator, terms))

    return start


@pytest.fixture
def session(start):
    return start()


@pytest.fixture
def client(session):
    return create_app(session, Learner(session)).test_client()
