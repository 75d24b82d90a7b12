import errno
import itertools
import os
import resource
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest

from rarelex.core import RarelexError
from rarelex.formats.outputs import atomic
from rarelex.formats.outputs.atomic import atomic_file, atomic_folder, check_writable
from rarelex.formats.outputs.protected import anything

CHANGES = {"open", "os.mkdir", "os.rename", "os.link", "os.chmod", "os.remove", "os.rmdir"}


def write_file(path, text):
    with atomic_file(path, anything) as temporary:
        temporary.write_text(text)


def write_folder(path, text):
    with atomic_folder(path, marker="a") as temporary:
        for name in "ab":
            (temporary / name).write_text(text)


def names(folder):
    return sorted(entry.name for entry in folder.iterdir())


def content(path):
    if path.is_file():
        return path.read_text()
    assert names(path) == ["a", "b"]
    (text,) = {part.read_text() for part in path.iterdir()}
    return text


def in_child(*arguments):
    """Run this file as a script, and return what it prints."""
    return subprocess.check_output([sys.executable, __file__, *arguments], text=True).split()


@pytest.mark.parametrize("write", ["write_file", "write_folder", "two_renames"])
def test_a_writer_killed_at_any_step_leaves_the_old_or_the_new(tmp_path, write):
    outcomes = in_child("kill", write, tmp_path)
    assert len(outcomes) > 10
    assert [outcome for outcome, _ in itertools.groupby(outcomes)] == ["old", "new"]


@pytest.mark.parametrize("write", [write_file, write_folder])
def test_a_full_disk_leaves_the_old(tmp_path, write):
    write(tmp_path / "out", "old")
    assert "unchanged." in in_child("fill", write.__name__, tmp_path)
    assert content(tmp_path / "out") == "old"
    assert names(tmp_path) == ["out"]


@pytest.mark.parametrize("write", [write_file, write_folder])
def test_writers_at_once_leave_one_whole_output(tmp_path, write):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: write(tmp_path / "out", str(number) * 1000), range(40)))
    assert content(tmp_path / "out") in {str(number) * 1000 for number in range(40)}
    assert names(tmp_path) == ["out"]


def test_work_in_progress_is_not_taken_for_a_leftover(tmp_path):
    with atomic_file(tmp_path / "out", anything) as slow:
        slow.write_text("slow")
        write_file(tmp_path / "out", "quick")
    assert content(tmp_path / "out") == "slow"


@pytest.mark.parametrize("has_links", [True, False])
def test_a_sheet_that_arrives_meanwhile_is_kept(tmp_path, monkeypatch, has_links):
    def refuse(*arguments):
        raise OSError(errno.EPERM, "no links on this file system")

    if not has_links:
        monkeypatch.setattr(Path, "hardlink_to", refuse)
    with pytest.raises(RarelexError, match="review"), atomic_file(tmp_path / "review.xlsx") as slow:
        slow.write_text("slow")
        write_file(tmp_path / "review.xlsx", "quick")
    assert content(tmp_path / "review.xlsx") == "quick"


def test_an_interruption_leaves_nothing_behind(tmp_path):
    with pytest.raises(KeyboardInterrupt), atomic_folder(tmp_path / "out") as temporary:
        (temporary / "a").touch()
        raise KeyboardInterrupt
    assert names(tmp_path) == []


def test_a_writer_that_writes_nothing_leaves_no_empty_file(tmp_path):
    with pytest.raises(RarelexError, match="Cannot write"), atomic_file(tmp_path / "out"):
        pass
    assert names(tmp_path) == []


def test_a_folder_that_is_not_ours_is_kept(file):
    thesis = file("thesis.tex", "years of work")
    for attempt in (
        lambda: check_writable(thesis.parent, marker="a"),
        lambda: write_folder(thesis.parent, "new"),
    ):
        with pytest.raises(RarelexError, match="holds other files, so it is not replaced"):
            attempt()
    assert names(thesis.parent) == ["thesis.tex"]


def test_what_users_saved_inside_a_folder_outlives_it(tmp_path):
    model = tmp_path / "model"
    (model / "notes").mkdir(parents=True)
    for name in ("a", "1-old.npy", "seeds.txt", "notes/review.xlsx"):
        (model / name).write_text("old")
    with atomic_folder(model, marker="a", own=r"\d-\w+\.npy") as new:
        (new / "a").write_text("new")
    held = {str(path.relative_to(model)): path.read_text() for path in model.rglob("*") if path.is_file()}
    assert held == {"a": "new", "seeds.txt": "old", "notes/review.xlsx": "old"}


def test_links_and_permissions_are_kept(tmp_path):
    write_file(tmp_path / "deep/er/real", "old")
    (tmp_path / "deep/er/real").chmod(0o640)
    (tmp_path / "link").symlink_to("deep/er/real")
    write_file(tmp_path / "link", "new")
    assert content(tmp_path / "deep/er/real") == "new"
    assert (tmp_path / "link").stat().st_mode & 0o777 == 0o640


def test_check_writable(tmp_path, monkeypatch):
    check_writable(tmp_path / "not/yet/there", 1000)
    assert names(tmp_path) == []
    (tmp_path / "file").touch()
    os.mkfifo(tmp_path / "pipe")
    monkeypatch.chdir(tmp_path)
    for path, options, message in [
        ("out", {"size": 10**18}, "its disk has"),
        ("file/out", {}, "Cannot write file/out: not a directory"),
        ("x" * 300, {}, "name too long"),
        (".", {}, "is a folder"),
        ("pipe", {}, "is a device"),
        ("file", {"marker": "a"}, "is a file"),
        ("file", {}, "never overwritten"),
        ("termbase.sqlite", {}, "a model's own file"),
    ]:
        with pytest.raises(RarelexError, match=message):
            check_writable(path, **options)
    with pytest.raises(RarelexError, match="while you work in it"), atomic_folder("."):
        pass


def die_at(step):
    """Python tells audit hooks of every file operation before it does it."""
    steps = itertools.count()

    def hook(event, arguments):
        if event in CHANGES and next(steps) == step:
            signal.raise_signal(signal.SIGKILL)

    sys.addaudithook(hook)


def kill_at_each_step(write, path):
    for step in itertools.count():
        write(path, "old")
        if os.fork() == 0:
            die_at(step)
            write(path, "new")
            os._exit(0)
        status = os.wait()[1]
        if atomic.exchange.__name__ == "exchange":
            content(path)
        with (
            suppress(KeyboardInterrupt),
            atomic_folder(path) if write is write_folder else atomic_file(path, anything),
        ):
            raise KeyboardInterrupt
        print(content(path))
        assert not list(path.parent.glob(".*/*/*"))
        if not os.WIFSIGNALED(status):
            return


if __name__ == "__main__":
    job, writer, folder = sys.argv[1:]
    if writer == "two_renames":
        atomic.exchange, writer = lambda first, second: False, "write_folder"
    if job == "kill":
        kill_at_each_step(globals()[writer], Path(folder, "out"))
    else:
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
        try:
            globals()[writer](Path(folder, "out"), "new" * 1000)
        except RarelexError as error:
            print(error)
