import csv
import datetime
import io
import subprocess

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reviewer import ENTRIES, PAIRS, edit, rewrite, rows_of

from rarelex.core import Entry, RarelexError, RarelexWarning, Review, Ruling, Verdict
from rarelex.formats.terms.dictionaries import read_dictionary
from rarelex.formats.terms.glossaries import check_glossary, write_glossary
from rarelex.formats.terms.review import read_sheet
from rarelex.formats.terms.words import read_words


@pytest.fixture
def sheet(tmp_path):
    write_glossary(ENTRIES, tmp_path / "review.xlsx")
    return tmp_path / "review.xlsx"


def verdicts(path):
    review = Review.of(read_sheet(path).verdicts)
    return set(review.accepted), set(review.rejected)


REVIEW = {"C2": "Yes ", "C3": "yes", "C4": "no", "B6": "Maus"}
VERDICTS = ({*PAIRS[:2], ("mouse", "Maus")}, {PAIRS[2], PAIRS[4]})


def test_the_sheet_holds_text_and_is_ready_to_review(sheet):
    page = openpyxl.load_workbook(sheet).active
    assert {label.value: cell.value for label, cell in zip(page[1], page[2], strict=True)} == {
        **{"term": "file system", "translation": "Dateisystem", "accept": None, "offered": "Dateisystem"},
        **{"confidence": 0.93, "alternatives": "Dateisysteme; System", "other forms": "file systems"},
        **{"source count": 12, "target count": 7, "source example": "=A 1", "target example": "B"},
        **{
            "definition": None,
            "note": None,
            "part of speech": None,
            "as offered": "file system => Dateisystem",
        },
    }
    assert [(term.value, translation.value) for term, translation in page["A2:B6"]] == PAIRS
    assert {cell.data_type for row in page.rows for cell in row if isinstance(cell.value, str)} == {"s"}
    assert page.freeze_panes == "D2"
    assert "C6" in page.data_validations.dataValidation[0]
    assert verdicts(sheet) == (set(), set())
    assert read_words(sheet) == [term for term, _ in PAIRS]


@pytest.mark.parametrize(
    ("cells", "accepted", "rejected"),
    [
        (REVIEW, *VERDICTS),
        ({"C2": True, "C3": 1, "C4": 0, "C6": "x"}, {*PAIRS[:2], PAIRS[4]}, {PAIRS[2]}),
        ({"C5": "yes"}, {PAIRS[3]}, set()),
        ({"B6": "Maus", "C6": "no"}, {("mouse", "Maus")}, {PAIRS[4]}),
        ({"B6": "Maus; Mäuse"}, {("mouse", "Maus"), PAIRS[4]}, set()),
        ({"B6": "mäuse"}, {("mouse", "mäuse")}, set()),
        ({"B6": None}, set(), {PAIRS[4]}),
        ({"A9": "tree", "B9": "Baum"}, {("tree", "Baum")}, set()),
        ({"C6": "Forbidden"}, set(), {PAIRS[4]}),
        ({"C6": "do-not-translate"}, {("mouse", "mouse")}, set()),
        ({"C6": "not a term", "B6": "Maus"}, set(), set()),
        ({"A6": "mice", "C6": "yes"}, {("mice", "Mäuse")}, set()),
        ({"A6": "file system", "B6": "FS"}, {("file system", "FS")}, {("file system", "Mäuse")}),
        ({"B2": "Mäuse", "B6": "Maus"}, {("file system", "Mäuse"), ("mouse", "Maus")}, {PAIRS[0], PAIRS[4]}),
        ({"A9": "tree", "B9": "Tier", "C9": "no"}, set(), {("tree", "Tier")}),
    ],
)
def test_verdicts(sheet, cells, accepted, rejected):
    assert verdicts(edit(sheet, **cells)) == (accepted, rejected)


@pytest.mark.parametrize(
    "cells", [{"C3": "maybe"}, {"C3": datetime.date(2024, 1, 1)}, {"C2": "✓", "C3": "x"}]
)
def test_an_unclear_mark_names_its_cell(sheet, cells):
    with pytest.raises(RarelexError, match=r"cell C3: .* is not a clear verdict"):
        read_sheet(edit(sheet, **cells))


def test_a_correction_lost_to_a_date_is_reported(sheet):
    with pytest.warns(RarelexWarning, match="cell B6"):
        assert verdicts(edit(sheet, B6=datetime.date(2024, 1, 10))) == (set(), set())


@pytest.mark.parametrize(("separator", "encoding"), [(",", "utf-8"), (";", "utf-8-sig"), ("\t", "utf-16")])
def test_a_sheet_sorted_rearranged_and_saved_as_text(sheet, file, separator, encoding):
    header, *rows = openpyxl.load_workbook(edit(sheet, **REVIEW)).active.values
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(
        [["My review"], [], *(row[::-1] for row in [header, *rows[::-1]])]
    )
    path = file("saved.txt" if separator == "\t" else "saved.csv", text.getvalue().encode(encoding))
    assert verdicts(path) == VERDICTS
    with pytest.raises(RarelexError, match="may hold someone's review"):
        write_glossary(ENTRIES, path)


def test_a_sheet_as_a_dictionary_gives_its_accepted_rows(sheet, file):
    with pytest.raises(RarelexError, match="no accepted row"):
        read_dictionary(sheet)
    assert set(read_dictionary(edit(sheet, **REVIEW))) == VERDICTS[0]
    with pytest.raises(RarelexError, match="no column named accept"):
        read_dictionary(edit(sheet, C1="ok?"))
    with pytest.raises(RarelexError, match="not a review sheet"):
        read_sheet(file("d.tsv", "house\tHaus\n"))


@pytest.mark.extra
@pytest.mark.parametrize("format", ["xlsx", "csv:Text - txt - csv (StarCalc):44,34,76"])
def test_a_review_survives_libreoffice(sheet, tmp_path, format):
    edit(sheet, **REVIEW)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(
        ["soffice", profile, "--convert-to", format, "--outdir", tmp_path / "out", sheet], check=True
    )
    (saved,) = (tmp_path / "out").iterdir()
    assert verdicts(saved) == VERDICTS


def test_a_sheet_is_never_overwritten(sheet):
    before = sheet.read_bytes()
    for attempt in (lambda: check_glossary(sheet), lambda: write_glossary([], sheet)):
        with pytest.raises(RarelexError, match="may hold someone's review"):
            attempt()
    assert sheet.read_bytes() == before


def test_two_translations_may_change_places_if_both_are_marked(sheet):
    with pytest.raises(RarelexError, match="row 2, row 6"):
        read_sheet(edit(sheet, B2="Mäuse", B6="Dateisystem"))
    assert verdicts(edit(sheet, C2="yes", C6="yes"))[0] == {
        ("file system", "Mäuse"),
        ("mouse", "Dateisystem"),
    }


def test_all_that_a_row_says_is_kept(sheet):
    edit(sheet, A2="filesystem", C2="yes", definition_2="Files", note_2="Kernel", part_of_speech_2="noun")
    accepted, noted, unwanted = read_sheet(edit(sheet, note_3="Ask Ana", C4="not a term")).verdicts
    assert accepted == Verdict(
        Ruling.ACCEPTED, "filesystem", "Dateisystem", "Files", "Kernel", "noun", "=A 1", "B", "file system"
    )
    assert noted == Verdict(Ruling.UNDECIDED, "=cmd", note="Ask Ana")
    assert unwanted == Verdict(Ruling.NOT_A_TERM, "1-10")


def test_an_offer_with_a_semicolon_is_one_translation(tmp_path):
    write_glossary([Entry("door", "Tür; Tor")], path := tmp_path / "review.xlsx")
    assert verdicts(edit(path, C2="yes")) == ({("door", "Tür; Tor")}, set())


def test_a_corrected_term_does_not_accept_its_translation(sheet):
    with pytest.warns(RarelexWarning, match="left undecided.*row 6"):
        assert verdicts(edit(sheet, A6="mice")) == (set(), set())


def test_a_copied_row_adds_a_pair_and_corrects_none(sheet):
    rows = rows_of(sheet)
    (added,) = read_sheet(rewrite(sheet, [*rows, ["tree", "Baum", *rows[-1][2:]]])).verdicts
    assert added == Verdict(Ruling.ACCEPTED, "tree", "Baum")


def test_a_correction_marked_forbidden_is_unclear(sheet):
    with pytest.raises(RarelexError, match="row 6 is both corrected and marked forbidden"):
        read_sheet(edit(sheet, B6="Maus", C6="forbidden"))


def test_a_sheet_made_by_hand_needs_three_columns(file):
    path = file("own.csv", "Term,Translation,Accept\ndoor,Tür,yes\nwall,Wall,no\nroof,Dach,\n")
    assert verdicts(path) == ({("door", "Tür")}, {("wall", "Wall")})


@settings(derandomize=True, deadline=None, max_examples=12)
@given(
    st.lists(
        st.sampled_from(["<r>a&</r>", "{=1}", "a => b", "http://a.b", "007", "字"]),
        min_size=2,
        max_size=2,
    )
)
def test_any_term_comes_back_as_it_was_offered(tmp_path_factory, pair):
    write_glossary([Entry(*pair)], path := tmp_path_factory.mktemp("sheet") / "review.xlsx")
    assert (list(read_sheet(path).pairs), read_sheet(path).verdicts) == ([tuple(pair)], [])
