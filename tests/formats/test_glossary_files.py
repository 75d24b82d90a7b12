import csv
import datetime
import io
import subprocess
import warnings

import deepl
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from translate.storage import omegat, tbx

from rarelex.core import Entry, RarelexError, RarelexWarning
from rarelex.formats.terms.dictionaries import read_dictionary, read_sheet
from rarelex.formats.terms.words import read_words
from rarelex.formats.terms.glossaries import check_glossary, write_glossary

ENTRIES = [
    Entry(
        "file system",
        "Dateisystem",
        0.93,
        ("Dateisysteme", "System"),
        ("file systems",),
        12,
        7,
        "=A\x0b1",
        "B",
    ),
    Entry("=cmd", "+Befehl", 0.5),
    Entry("1-10", "TRUE"),
    Entry('5" <disk>, & more', "Tür: Tor", 0.1),
    Entry("mouse", "Mäuse", 0.4),
]
PAIRS = [(entry.term, entry.translation) for entry in ENTRIES]
LANGUAGES = ("en", "de")


@pytest.fixture
def sheet(tmp_path):
    write_glossary(ENTRIES, tmp_path / "review.xlsx")
    return tmp_path / "review.xlsx"


def edit(path, **cells):
    book = openpyxl.load_workbook(path)
    for cell, value in cells.items():
        book.active[cell] = value
    book.save(path)
    return path


def verdicts(path):
    review = read_sheet(path)
    return set(review.accepted), set(review.rejected)


REVIEW = {"C2": "Yes ", "C3": "yes", "C4": "no", "B6": "Maus"}
VERDICTS = ({*PAIRS[:2], ("mouse", "Maus")}, {PAIRS[2], PAIRS[4]})


def test_the_sheet_holds_text_and_is_ready_to_review(sheet):
    page = openpyxl.load_workbook(sheet).active
    assert {label.value: cell.value for label, cell in zip(page[1], page[2], strict=True)} == {
        **{"term": "file system", "translation": "Dateisystem", "accept": None, "offered": "Dateisystem"},
        **{"confidence": 0.93, "alternatives": "Dateisysteme; System", "other forms": "file systems"},
        **{"source count": 12, "target count": 7, "source example": "=A 1", "target example": "B"},
    }
    assert [(term.value, translation.value) for term, translation in page["A2:B6"]] == PAIRS
    assert {cell.data_type for row in page.rows for cell in row if isinstance(cell.value, str)} == {"s"}
    assert page.freeze_panes == "C2"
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


@pytest.mark.parametrize("format", ["csv", "tsv", "tbx", "deepl", "google", "amazon", "omegat"])
def test_we_read_back_what_we_write(tmp_path, format):
    path = tmp_path / ("g.csv" if format in ("csv", "amazon") else "g")
    assert write_glossary(ENTRIES, path, format, LANGUAGES) == len(ENTRIES)
    with pytest.raises(RarelexError, match="never overwritten"):
        write_glossary(ENTRIES[:1], path, format, LANGUAGES)
    assert list(read_dictionary(path)) == PAIRS


def test_the_exact_form_of_text_glossaries(tmp_path):
    def written(name, format):
        (tmp_path / name).unlink(missing_ok=True)
        write_glossary(ENTRIES[1:4:2], tmp_path / name, format, LANGUAGES)
        return (tmp_path / name).read_bytes().decode()

    rows = '=cmd,+Befehl\n"5"" <disk>, & more",Tür: Tor\n'
    assert written("g.csv", "google") == written("g.csv", "deepl") == rows
    assert written("g.csv", "amazon") == "en,de\n" + rows
    assert written("g.tsv", "google") == '=cmd\t+Befehl\n5" <disk>, & more\tTür: Tor\n'
    assert written("g.csv", None).startswith("\ufeffsource,target,confidence\n'=cmd,'+Befehl,0.50\n")


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.builds(Entry, st.text(max_size=3), st.text(max_size=3)), max_size=8))
def test_deepls_client_accepts_whatever_we_write(tmp_path_factory, entries):
    warnings.filterwarnings("ignore", ".*left out")
    path = tmp_path_factory.mktemp("deepl") / "deepl.tsv"
    written = write_glossary(entries, path, "deepl")
    assert len(deepl.convert_tsv_to_dict(path.read_bytes().decode())) == written


def test_translate_toolkit_reads_tbx_and_omegat(tmp_path):
    write_glossary(ENTRIES, tmp_path / "g.tbx", languages=LANGUAGES)
    write_glossary(ENTRIES, tmp_path / "g.txt", "omegat")
    for store, name in ((tbx.tbxfile, "g.tbx"), (omegat.OmegaTFile, "g.txt")):
        units = store.parsefile(str(tmp_path / name)).units
        assert [(unit.source, unit.target) for unit in units] == PAIRS
        assert units[0].getnotes() == "confidence 0.93"


@pytest.mark.parametrize(
    ("format", "entry", "reason"),
    [
        ("deepl", Entry("mouse", "Maus"), "one translation a term"),
        ("google", Entry("ü" * 513, "x"), "1,024 bytes"),
        ("amazon", Entry("x", "ü" * 101), "200 bytes"),
        ("omegat", Entry("#define", "x"), "start with #"),
        ("tsv", Entry("a\tb", "x"), "control character"),
        ("tbx", Entry("x", " "), "empty"),
        ("xlsx", Entry("a\x07", "x"), "control character"),
    ],
)
def test_an_entry_that_does_not_fit_is_reported(tmp_path, format, entry, reason):
    with pytest.warns(RarelexWarning, match=f"1 left out, as .*{reason}"):
        assert write_glossary([*ENTRIES, entry], tmp_path / "g", format, LANGUAGES) == len(ENTRIES)


@pytest.mark.parametrize(
    ("name", "format", "languages", "message"),
    [
        ("g.pdf", None, None, "names no format"),
        ("g.tsv", "trados", None, "no format 'trados'"),
        ("g.xlsx", "deepl", None, "End it in .tsv"),
        ("g.tbx", None, None, "--languages"),
        ("g.csv", "amazon", ("English", "German"), "codes are expected"),
    ],
)
def test_a_bad_request_is_refused_early(tmp_path, name, format, languages, message):
    with pytest.raises(RarelexError, match=message):
        check_glossary(tmp_path / name, format, languages)
