import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import pytest

from rarelex.core import Detail, RarelexError, Review, Ruling, Verdict
from rarelex.store.termbase import Termbase


def yes(term, translation, **more):
    return Verdict(Ruling.ACCEPTED, term, translation, **more)


def no(term, translation, **more):
    return Verdict(Ruling.REJECTED, term, translation, **more)


@pytest.fixture
def termbase(tmp_path):
    return Termbase(tmp_path)


def test_reading_creates_nothing(termbase, tmp_path):
    termbase.adopt([])
    termbase.replace_seeds([])
    assert (termbase.revision(), termbase.verdicts(), termbase.review()) == (0, [], Review())
    assert not list(tmp_path.iterdir())


def test_a_verdict_comes_back_whole_with_its_time_and_origin(termbase):
    details = (Detail("subjectField", "Bau", element="descrip"), Detail("term", "", "fr", "porte"))
    verdict = yes("door", "Tür", definition="It opens.", note="n", concept="c7", details=details)
    assert termbase.add([verdict], "web") == termbase.revision() == 1
    (stored,) = termbase.verdicts()
    assert stored == replace(verdict, origin="web", time=stored.time) and stored.time > "2025"


def test_later_verdicts_replace_earlier_ones(termbase):
    termbase.add([yes("door", "Tüür", definition="It opens."), no("door", "Tor"), no("wall", "Wand")], "a")
    termbase.add([yes("rooof", "Dach", corrects="roofs"), yes("the", "der"), yes("pdf", "Pdf-Datei")], "a")
    termbase.add([yes("Door", "Tür"), yes("door", "Pforte"), yes("wall", "Wand")], "a")
    termbase.add([yes("roof", "Dach", corrects="roofs"), no("wall", "Wall")], "b")
    termbase.add([Verdict(Ruling.NOT_A_TERM, "the"), Verdict(Ruling.DO_NOT_TRANSLATE, "PDF")], "b")
    review = termbase.review()
    assert set(review.accepted) == {
        ("Door", "Tür"),
        ("door", "Pforte"),
        ("wall", "Wand"),
        ("roof", "Dach"),
        ("PDF", "PDF"),
    }
    assert set(review.rejected) == {("door", "Tor"), ("wall", "Wall")}
    assert (review.not_terms, review.do_not_translate) == ({"the"}, {"pdf"})
    assert review.settled == {"door", "wall", "roof", "roofs", "the", "pdf"}
    assert {v.definition for v in review.verdicts if v.translation == "Tür"} == {"It opens."}


def test_undo_brings_back_what_stood_before(termbase):
    first = termbase.add([yes("door", "Tür")], "web")
    termbase.add([yes("door", "Tor")], "web")
    last = termbase.add([yes("wall", "Wand")], "sheet")
    assert [verdict.translation for verdict in termbase.undo(origin="web")] == ["Tor"]
    assert list(termbase.review().accepted) == [("door", "Tür"), ("wall", "Wand")]
    assert termbase.revision() > last
    assert termbase.undo(first) and not termbase.undo(first)
    assert termbase.undo() and not termbase.undo()
    assert termbase.review() == Review()


def test_adopted_verdicts_come_once_and_yield_to_later_ones(termbase):
    old = [yes("door", "Tor", origin="format 1"), yes("wall", "Wand", origin="format 1")]
    termbase.add([yes("door", "Tür")], "web")
    termbase.adopt(old)
    revision = termbase.revision()
    termbase.adopt(old)
    assert termbase.revision() == revision
    assert set(termbase.review().accepted) == {("door", "Tür"), ("wall", "Wand")}


def test_new_seeds_replace_the_old_and_yield_to_people(termbase):
    termbase.replace_seeds([yes("house", "Haus"), Verdict(Ruling.FORBIDDEN, "house", "Bude")])
    termbase.add([yes("door", "Tor")], "web")
    termbase.replace_seeds([yes("wall", "Wand"), no("door", "Tor"), no("wall", "Wall")])
    assert [seed.translation for seed in termbase.seeds()] == ["Wand", "Tor", "Wall"]
    review = termbase.review()
    assert (list(review.accepted), list(review.rejected)) == ([("door", "Tor")], [("wall", "Wall")])


def test_a_concepts_details_are_stored_once_and_the_same_seeds_change_nothing(termbase):
    details = (Detail("subjectField", "Bau"),)
    seeds = [yes("door", word, concept="c1", details=details) for word in ("Tür", "Tor", "Pforte")]
    for again in (seeds, seeds, None):
        termbase.replace_seeds(again or termbase.seeds())
    assert ([seed.details for seed in termbase.seeds()], termbase.revision()) == ([details, (), ()], 1)


def test_an_interrupted_change_leaves_nothing(termbase):
    def interrupted():
        yield yes("wall", "Wand")
        raise KeyboardInterrupt

    termbase.add([yes("door", "Tür")], "web")
    with pytest.raises(KeyboardInterrupt):
        termbase.add(interrupted(), "web")
    assert (termbase.revision(), len(termbase.verdicts())) == (1, 1)


def test_processes_that_write_at_once_lose_nothing(termbase, tmp_path):
    script = (
        "import sys; from rarelex.core import *; from rarelex.store.termbase import Termbase\n"
        "print(flush=True); input(); base = Termbase(sys.argv[1])\n"
        "for n in range(15):\n"
        "    base.add([Verdict(Ruling.ACCEPTED, f'{sys.argv[2]}{n}', 'x')], 'a'); base.review()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    writers = [subprocess.Popen([sys.executable, "-c", script, tmp_path, name], **pipes) for name in "abc"]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        os.write(writer.stdin.fileno(), b"\n")
    for writer in writers:
        writer.communicate()
    assert len(termbase.review().accepted) == termbase.revision() == 45


def test_a_read_only_folder_is_read_but_not_written(termbase, tmp_path):
    termbase.add([yes("door", "Tür")], "web")
    termbase.path.chmod(0o444)
    tmp_path.chmod(0o555)
    try:
        if os.access(termbase.path, os.W_OK):
            pytest.skip("This user may write anywhere.")
        assert len(termbase.review().accepted) == 1
        with pytest.raises(RarelexError, match="Cannot write"):
            termbase.add([yes("wall", "Wand")], "web")
    finally:
        tmp_path.chmod(0o755)


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("PRAGMA user_version = 2", "Upgrade"),
        ("PRAGMA application_id = 0", "another program"),
        ("UPDATE verdicts SET ruling = 'maybe'", "damaged"),
        ("DROP TABLE verdicts", "damaged"),
    ],
)
def test_a_file_that_is_not_ours_to_read_is_named(termbase, statement, message):
    termbase.add([yes("door", "Tür")], "web")
    with closing(sqlite3.connect(termbase.path, isolation_level=None)) as connection:
        connection.execute(statement)
    with pytest.raises(RarelexError, match=message):
        termbase.review()
