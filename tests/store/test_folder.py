import json
import pickle
import shutil

import numpy as np
import pytest
from twins import twins

import rarelex
from rarelex import RarelexError, Translator
from rarelex.store import folder
from rarelex.translator import MANIFEST

SOURCE, TARGET, PAIRS = twins()
WORDS = [*SOURCE[0][-20:], "kalimuro", "bado-kilu"]


@pytest.fixture(scope="module")
def fitted():
    return rarelex.fit(SOURCE, TARGET, seeds=PAIRS[:450])


@pytest.fixture
def saved(fitted, tmp_path):
    fitted.save(tmp_path / "mödel one")
    return tmp_path / "mödel one"


def forge(path, old, new):
    """Edit the manifest as someone would who knows how its checksum is made."""
    manifest = json.loads((path / MANIFEST).read_text().replace(old, new))
    (path / MANIFEST).write_text(json.dumps(manifest | {"checksum": folder._checksum(manifest["model"])}))


def test_a_moved_model_gives_the_same_answers(fitted, saved, tmp_path):
    loaded = Translator.load(shutil.move(saved, tmp_path / "elsewhere"))
    assert loaded.translate(WORDS, explain=True) == fitted.translate(WORDS, explain=True)
    assert isinstance(loaded.spaces[0].target.vectors.base, np.memmap)


def test_a_model_can_be_saved_over_itself(fitted, saved):
    Translator.load(saved).save(saved)
    assert Translator.load(saved).translate(WORDS) == fitted.translate(WORDS)


def test_the_same_inputs_and_seed_give_the_same_bytes(saved, tmp_path):
    rarelex.fit(SOURCE, TARGET, seeds=PAIRS[:450], out=tmp_path / "again")
    first, second = ({p.name: p.read_bytes() for p in path.iterdir()} for path in (saved, tmp_path / "again"))
    assert first == second


@pytest.mark.parametrize("harm", [lambda data: data[:-1], lambda data: data[:-9] + b"#" + data[-8:], None])
def test_harm_to_any_file_is_named_as_damage(saved, harm):
    for path in sorted(saved.iterdir()):
        data = path.read_bytes()
        if data and (harm or path.name != MANIFEST):
            path.write_bytes(harm(data)) if harm else path.unlink()
            with pytest.raises(RarelexError, match="damaged"):
                Translator.load(saved)
            path.write_bytes(data)


def test_a_newer_format_is_named_as_such(saved):
    forge(saved, f'"format": {folder.FORMAT}', '"format": 99')
    with pytest.raises(RarelexError, match="format 99, newer"):
        Translator.load(saved)


def test_only_listed_classes_are_built(saved):
    forge(saved, '"class": "Vocabulary"', '"class": "os.system"')
    with pytest.raises(RarelexError, match=r"damaged.*os\.system"):
        Translator.load(saved)


@pytest.mark.parametrize("by_link", [False, True])
def test_nothing_outside_the_folder_is_read(saved, by_link):
    inside = next(saved.glob("*.txt"))
    outside = shutil.move(inside, saved.parent / inside.name)
    inside.symlink_to(outside) if by_link else forge(saved, f'"{inside.name}"', f'"../{inside.name}"')
    with pytest.raises(RarelexError, match="damaged"):
        Translator.load(saved)


def test_a_pickle_is_never_loaded(saved):
    class Trap:
        def __reduce__(self):
            return (saved / "sprung").touch, ()

    path = next(saved.glob("*.npy"))
    before = str(folder._fingerprint(path))
    path.write_bytes(pickle.dumps(Trap()))
    (saved / MANIFEST).write_text(json.dumps(json.loads((saved / MANIFEST).read_text())))
    forge(saved, before, str(folder._fingerprint(path)))
    with pytest.raises(RarelexError, match=r"damaged.*pickle"):
        Translator.load(saved)
    assert not (saved / "sprung").exists()


def test_a_folder_of_other_files_is_neither_opened_nor_replaced(fitted, tmp_path):
    (tmp_path / "thesis.tex").write_text("years of work")
    with pytest.raises(RarelexError, match="not a model"):
        Translator.load(tmp_path)
    with pytest.raises(RarelexError):
        fitted.save(tmp_path)
    assert (tmp_path / "thesis.tex").read_text() == "years of work"
