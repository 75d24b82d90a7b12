import json
import os
import pickle
import shutil
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
import pytest
from twins import twins
from xxhash import xxh3_128

import rarelex
from rarelex import RarelexError, Translator
from rarelex.core import Ruling, Verdict
from rarelex.core.parts import Part
from rarelex.store import fitted as fitted_files
from rarelex.store import folder, state
from rarelex.store.manifest import MANIFEST, manifest_of
from rarelex.store.termbase import Termbase

SOURCE, TARGET, PAIRS = twins()
WORDS = [*SOURCE[0][-20:], "kalimuro", "bado-kilu"]


@pytest.fixture(scope="module")
def fitted():
    return rarelex.fit(SOURCE, TARGET, seeds=PAIRS[:450])


@pytest.fixture(scope="module")
def other():
    return rarelex.fit(SOURCE, TARGET, seeds=PAIRS[:50], preset="procrustes")


@pytest.fixture
def saved(fitted, tmp_path):
    fitted.save(tmp_path / "mödel one")
    return tmp_path / "mödel one"


def forge(path, old, new):
    """Edit the manifest as someone would who knows how its checksum is made."""
    model = json.dumps(json.loads((path / MANIFEST).read_text())["model"])
    assert old in model
    (path / MANIFEST).write_bytes(manifest_of(json.loads(model.replace(old, new))))


def contents(path):
    return {file.relative_to(path): file.read_bytes() for file in path.rglob("*") if file.is_file()}


def test_a_moved_model_gives_the_same_answers(fitted, saved, tmp_path):
    loaded = Translator.load(shutil.move(saved, tmp_path / "elsewhere"))
    assert loaded.translate(WORDS, explain=True) == fitted.translate(WORDS, explain=True)
    assert loaded.info == fitted.info
    assert isinstance(loaded.spaces[0].target.vectors.base, np.memmap)


def test_saving_again_touches_neither_the_folder_nor_a_fitted_file(fitted, saved):
    def identities():
        return {path: path.stat().st_ino for path in (saved, *saved.glob("fitted/*"))}

    before = identities()
    Translator.load(saved).save(saved)
    assert identities() == before
    assert Translator.load(saved).translate(WORDS) == fitted.translate(WORDS)


def test_the_same_inputs_and_seed_give_the_same_bytes(saved, tmp_path):
    rarelex.fit(SOURCE, TARGET, seeds=PAIRS[:450], out=tmp_path / "again")
    assert contents(saved) == contents(tmp_path / "again")


def test_a_new_model_keeps_the_verdicts_and_the_users_files_and_nothing_else(other, saved, tmp_path):
    theirs = ["2025-glossary.txt", "fitted/notes.txt"]
    for name in theirs:
        (saved / name).write_text("mine")
    Termbase(saved).add([Verdict(Ruling.ACCEPTED, "kalimuro", "своё")], "a test")
    other.save(saved)
    other.save(tmp_path / "fresh")
    assert {path.as_posix() for path in contents(saved).keys() - contents(tmp_path / "fresh")} == {
        *theirs,
        "termbase.sqlite",
    }
    assert Translator.load(saved).translate("kalimuro")["kalimuro"][0].target == "своё"


def test_a_reader_that_meets_a_writer_gets_the_new_model(other, saved, monkeypatch):
    read = folder.read_manifest

    def overtaken(path):
        manifest = read(path)
        monkeypatch.undo()
        other.save(path)
        return manifest

    monkeypatch.setattr(folder, "read_manifest", overtaken)
    assert Translator.load(saved).info == other.info


def test_an_open_model_outlives_its_files(fitted, other, saved):
    loaded = Translator.load(saved)
    other.save(saved)
    assert loaded.translate(WORDS) == fitted.translate(WORDS)


@pytest.mark.parametrize("harm", [lambda data: data[:-1], lambda data: data[:-9] + b"#" + data[-8:], None])
def test_harm_to_any_file_is_named_as_damage(saved, harm):
    for path in [saved / MANIFEST, *saved.glob("fitted/*")]:
        data = path.read_bytes()
        if data and (harm or path.name != MANIFEST):
            path.write_bytes(harm(data)) if harm else path.unlink()
            with pytest.raises(RarelexError, match="damaged"):
                Translator.load(saved)
            path.write_bytes(data)


@pytest.mark.parametrize(
    "job",
    [
        lambda model: Translator.load(model).translate(SOURCE[0]),
        lambda model: Translator.load(model).save(model.with_name("copy")),
        lambda model: rarelex.evaluate(model, PAIRS[-5:]),
        folder.verify,
    ],
)
def test_a_flipped_bit_in_a_large_array_is_noticed_by_any_long_job(fitted, saved, monkeypatch, job):
    monkeypatch.setattr(fitted_files, "_SMALL", 10_000)
    path = saved / "fitted" / fitted_files.content_of(fitted.spaces[0].source.vectors)[0]
    data = path.read_bytes()
    path.write_bytes(data[:-4] + bytes([data[-4] ^ 1]) + data[-3:])
    os.utime(path, (2e9, 2e9))
    with pytest.raises(RarelexError, match="damaged"):
        Translator.load(saved)
    os.utime(path, (0, 0))  # Decay on the disk leaves no date.
    assert Translator.load(saved).translate(WORDS[0])[WORDS[0]]
    with pytest.raises(RarelexError, match="damaged"):
        job(saved)
    fitted.save(saved)
    job(saved)


def test_a_newer_format_is_named_as_such(saved):
    (saved / MANIFEST).write_text('{"format": 99}')
    with pytest.raises(RarelexError, match="format 99, newer"):
        Translator.load(saved)


@pytest.mark.parametrize("part", ['"key": "os.system", "version": 1', '"key": "space", "version": 9'])
def test_only_known_parts_are_built(saved, part):
    forge(saved, '"key": "space", "version": 1', part)
    with pytest.raises(RarelexError, match="Upgrade rarelex"):
        Translator.load(saved)


def test_a_part_upgrades_what_its_earlier_version_stored():
    @dataclass(frozen=True)
    class Renamed(Part):
        key: ClassVar[str] = "of a test"
        version: ClassVar[int] = 2
        depth: int

        @classmethod
        def upgraded(cls, state, version):
            return {"depth": state["size"]}

    assert state.put_together({"a": state.Stored("of a test", 1, {"size": 7})}, "a") == Renamed(7)


@pytest.mark.parametrize("by_link", [False, True])
def test_nothing_outside_the_folder_is_read(saved, by_link):
    inside = next(saved.glob("fitted/*.txt"))
    outside = shutil.move(inside, saved.parent / inside.name)
    inside.symlink_to(outside) if by_link else forge(saved, f'"{inside.name}"', f'"../../{inside.name}"')
    with pytest.raises(RarelexError, match="damaged"):
        Translator.load(saved)


def test_a_pickle_is_never_loaded(saved):
    class Trap:
        def __reduce__(self):
            return (saved / "sprung").touch, ()

    trap = pickle.dumps(Trap())
    name = f"{xxh3_128(trap).hexdigest()}.npy"
    forge(saved, next(saved.glob("fitted/*.npy")).name, name)
    (saved / "fitted" / name).write_bytes(trap)
    with pytest.raises(RarelexError, match=r"damaged.*pickle"):
        Translator.load(saved)
    assert not (saved / "sprung").exists()


def test_a_folder_of_other_files_is_neither_opened_nor_written_to(fitted, tmp_path):
    (tmp_path / "thesis.tex").write_text("years of work")
    with pytest.raises(RarelexError, match="not a model"):
        Translator.load(tmp_path)
    with pytest.raises(RarelexError):
        fitted.save(tmp_path)
    assert list(contents(tmp_path).values()) == [b"years of work"]
