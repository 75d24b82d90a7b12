import datetime
import gzip
import unicodedata
import warnings

import pytest

from rarelex.core import RarelexError, RarelexWarning
from rarelex.formats.terms.dictionaries import read_dictionary
from rarelex.formats.terms.words import read_words

PAIRS = [("house", "Haus"), ("door", "Tür"), ("door", "Pforte")]
TSV = "house\tHaus\ndoor\tTür\ndoor\tPforte\n"
CSV = TSV.replace("\t", ",")
SEMICOLONS = TSV.replace("\t", ";")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("d.txt", TSV),
        ("d.txt", TSV.replace("\t", " ")),
        ("d.txt", TSV.replace("\t", "   ")),
        ("d.txt", TSV.replace("\t", " \t\xa0")),
        ("d.txt", TSV.replace("\t", " ").replace("\n", " 0.5\n")),
        ("d.txt", TSV.replace("\n", "\r\n")),
        ("d.txt", TSV.replace("\n", "\r")),
        ("d.txt", TSV.replace("\n", "\n\t\n\n")),
        ("d.txt", TSV.replace("\n", "\tEN\tDE\n")),
        ("d.txt", TSV + "\ufeff" + TSV.upper()),
        ("d.txt", unicodedata.normalize("NFD", TSV)),
        ("d.txt", TSV.encode("utf-16")),
        ("d.txt", "\ufeff" + TSV),
        ("d.txt", CSV),
        ("d.txt", "en de\n" + TSV.replace("\t", " ")),
        ("d.csv", CSV.replace("\n", ",English,German\n")),
        ("d.txt", "My old glossary\n\nen\tde\n" + TSV),
        ("d.txt.gz", gzip.compress(TSV.encode(), mtime=0)),
        ("d.tsv", '"house"\t"Haus"\n"door"\t"Tür"\n"door"\t"Pforte"\n'),
        ("d.tsv", "source\trank\ttarget\n" + TSV.replace("\t", "\t1\t")),
        ("d.tsv", 'house\tHaus\t"a note\nof two\tlines"\ndoor\tTür\t\ndoor\tPforte\t\n'),
        ("d.csv", CSV),
        ("d.csv", "Term,Translation,Source\n" + CSV.replace("\n", ",manual\n")),
        ("d.csv", CSV.replace("\n", ',"a\nlong\nnote"\n')),
        ("d.CSV", TSV),
        ("d.csv", SEMICOLONS),
        ("d.csv", CSV.replace(",", " , ")),
        ("d.csv", "\ufeffsep=;\r\n" + SEMICOLONS),
        ("d.csv", ("\ufeff" + SEMICOLONS).encode("utf-16-be")),
        ("d.csv", "source,target\n" + CSV + "source,target\n"),
        ("d.csv", "Source Term,Target Term\n" + CSV),
        ("d.csv", "en-US,de_DE\n" + CSV),
        ("d.csv", "Glossary, autumn;;\n;;\nEnglisch;Deutsch;Notiz\n" + SEMICOLONS),
        ("d.csv", "Term (EN),Term (DE)\n" + CSV),
        ("d.csv", "English (UK),German (Austria)\n" + CSV),
        ("d.csv", "ID,EN,DE\n1,house,Haus\n2,door,Tür\n3,door,Pforte\n"),
        ("d.csv", "1,house,Haus\n2,door,Tür\n3,door,Pforte\n"),
        ("d.csv", 'note,target,source\n"two\nlines",Haus,house\n,Tür,door\n,Pforte,door\n'),
        ("d.csv", "en,de,de\nhouse,Haus,\ndoor,Tür,Pforte\n"),
        ("d.csv", "house;Haus;0,5\ndoor;Tür;0,25\ndoor;Pforte;0,75\n"),
    ],
)
def test_every_way_of_saving_gives_the_same_pairs(file, name, content):
    assert list(read_dictionary(file(name, content))) == PAIRS


@pytest.mark.parametrize(
    "first",
    [
        *["is ist", "to zu", "so so", "english englisch", "german deutsch", "source quelle", "term term"],
        *[
            "word wort",
            "translation übersetzung",
            "#aaa #aaa",
            "null nan",
            '" "',
            'a "marquise"-förmig',
            "1 2",
        ],
    ],
)
@pytest.mark.parametrize("separator", ["\t", " "])
def test_a_first_pair_is_neither_header_nor_comment(file, first, separator):
    content = f"{first}\nit es\nhouse Haus\n".replace(" ", separator)
    assert list(read_dictionary(file("d.txt", content))) == [
        tuple(first.split()),
        ("it", "es"),
        ("house", "Haus"),
    ]


def test_codes_that_could_be_words_are_reported_or_settled_by_languages(file):
    path = file("d.txt", "it\tes\n" + TSV)
    with pytest.warns(RarelexWarning, match=r"header of language codes, it es \(line 1\)"):
        assert list(read_dictionary(path)) == PAIRS
    assert list(read_dictionary(path, languages=("it", "es"))) == PAIRS
    assert list(read_dictionary(path, languages=("en", "de"))) == [("it", "es"), *PAIRS]
    assert list(read_dictionary(file("d.txt", "to\tzu\n" + TSV), languages=("to", "zu"))) == PAIRS


def test_rows_above_a_header_are_reported(file):
    with pytest.warns(RarelexWarning, match=r"1 skipped above the header \(line 1\)"):
        assert list(read_dictionary(file("d.csv", "Exported,today\n\nen,de\n" + CSV))) == PAIRS
    assert len(read_dictionary(file("d.csv", (CSV + "it,es\n").replace("\n", "\n\n")))) == 4


def test_languages_choose_among_columns(file):
    path = file("d.csv", "fr,de-DE,English\nmaison,Haus,house\n")
    assert list(read_dictionary(path, languages=("en", "de"))) == [("house", "Haus")]
    for languages in (None, ("en", "ru")):
        with pytest.raises(RarelexError, match=r"fr, de-DE, en.*--languages"):
            read_dictionary(path, languages=languages)


def test_phrases_and_punctuation_are_kept(file):
    pairs = [("file system", "Dateisystem"), ("1,2-diol", "1,2-Diol"), ('5" disk', "5-Zoll, Diskette")]
    plain = "".join(f"{source}\t{target}\n" for source, target in pairs)
    by_excel = 'file system\tDateisystem\n"1,2-diol"\t"1,2-Diol"\n"5"" disk"\t"5-Zoll, Diskette"\n'
    for name, content in [("d.txt", plain), ("d.txt", by_excel), ("d.csv", by_excel.replace("\t", ","))]:
        assert list(read_dictionary(file(name, content))) == pairs


def test_rows_with_one_side_are_counted(file):
    with pytest.warns(RarelexWarning, match=r"3 skipped .* \(line 1, line 5, line 6\)"):
        assert list(read_dictionary(file("d.tsv", "Title\n" + TSV + "roof\t\n\tDach\n"))) == PAIRS


def test_a_space_among_tabs(file):
    with pytest.warns(RarelexWarning, match=r"1 split at a space .*line 2"):
        assert list(read_dictionary(file("d.txt", TSV.replace("\tTür", " Tür")))) == PAIRS
    with pytest.warns(RarelexWarning, match="1 skipped"):
        assert len(read_dictionary(file("d.txt", "back door\tHintertür\nfront door\n"))) == 1


def test_an_untranslated_term_is_not_paired_with_its_note(file):
    with pytest.warns(RarelexWarning, match="line 4"):
        assert list(read_dictionary(file("d.tsv", TSV + "roof\t\tto do\n"))) == PAIRS


def test_a_legacy_code_page_must_be_named(file):
    path = file("d.csv", SEMICOLONS.encode("cp1252"))
    with pytest.raises(RarelexError, match=r"line 2: not utf-8.*--encoding"):
        read_dictionary(path)
    assert list(read_dictionary(path, encoding="cp1252")) == PAIRS
    assert list(read_dictionary(file("marked.csv", "\ufeff" + CSV), encoding="cp1252")) == PAIRS
    with pytest.raises(RarelexError, match="'hex' is not an encoding"):
        read_dictionary(path, encoding="hex")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("d.txt", "house Haus\nfile system Dateisystem\n", r"line 2: .* has 3 words.*tab"),
        ("d.csv", "house;Haus,Heim\ndoor;Tür,Pforte\n", "sep=;"),
        ("d.csv", 'house,Haus\n"door,Tür\nroof,Dach\n', "line 2: not valid CSV"),
        ("d.txt", "house\ndoor\n", "no pairs: line 2 is 'door'"),
        ("d.csv", "house,120\ndoor,80\n", "no pairs"),
        ("d.txt", "2 3\na 0.1 0.2 0.3\nb 0.4 0.5 0.6\n", "line 2: .* has 4 words"),
        ("d.txt", "house Haus\nwindows Windows 10\n", "line 2: .* has 3 words"),
        ("d.txt", " \n", "is empty"),
        ("d.txt", "house\tHaus\n".encode("utf-16-le"), "utf-16-le"),
        ("d.xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old or password-protected"),
        ("d.pdf", "%PDF-1.7\na b\n", "PDF"),
        ("d.json", '{"house": "Haus",\n"door": "Tür"}', "JSON"),
    ],
)
def test_a_bad_or_ambiguous_file_is_named(file, name, content, message):
    with pytest.raises(RarelexError, match=message):
        read_dictionary(file(name, content))


def test_a_workbook_with_a_title_and_a_margin(workbook):
    rows = [[None, "Glossary"], [], [None, "No.", "English", "German"], *([None, 1, *pair] for pair in PAIRS)]
    assert list(read_dictionary(workbook(rows))) == PAIRS
    with pytest.warns(RarelexWarning, match="Only .* 'Sheet1' was read"):
        assert list(read_dictionary(workbook([["Author", "Ada"]], PAIRS, [["A note"]] * 9))) == PAIRS


def test_cells_that_a_spreadsheet_changed_are_reported(workbook):
    rows = [*PAIRS, [True, "wahr"], [datetime.date(2024, 1, 10), "1-10"], [404, "Fehler"], ["cmd", "#NAME?"]]
    with pytest.warns(RarelexWarning, match=r"number or truth value.*A4, cell A6.*date.*A5, cell B7"):
        assert list(read_dictionary(workbook(rows))) == [*PAIRS, ("True", "wahr"), ("404", "Fehler")]


def test_a_workbook_that_understates_its_size_is_read_whole(edited_workbook):
    assert len(read_dictionary(edited_workbook(b'ref="A1:B2"', b'ref="A1:A1"'))) == 2


def test_a_damaged_workbook_is_named(edited_workbook):
    with pytest.raises(RarelexError, match="damaged, or is not an XLSX"):
        read_dictionary(edited_workbook(b"</row>", b""))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("w.txt", "word\nfile system\n1,2-diol\n"),
        ("w.txt", "\ufeff word \r\n\r\nfile  system\r\n1,2-diol\r\nword"),
        ("w.txt", "en\tde\nword\tWort\nfile system\tDateisystem\n1,2-diol\t1,2-Diol\n"),
        ("w.csv", 'Term\nword\nfile system\n"1,2-diol"\n'),
        ("w.csv", "List;\n;\ncount;Term\n3;word\n2;file system\n1;1,2-diol\n"),
    ],
)
def test_word_lists(file, name, content):
    warnings.filterwarnings("ignore", ".*taken for a header")
    assert read_words(file(name, content)) == ["word", "file system", "1,2-diol"]


def test_a_word_list_in_a_workbook(workbook):
    with pytest.warns(RarelexWarning, match=r"taken for a header \(row 1\)"):
        assert read_words(workbook([["Word"], ["house"], [], ["door"]])) == ["house", "door"]


TERMBASE = """<?xml version="1.0"?><!DOCTYPE martif SYSTEM "TBXcoreStructV02.dtd">
<martif type="TBX" xml:lang="en"><text><body>
<termEntry><langSet xml:lang="de"><tig><term>Haus</term></tig></langSet>
  <langSet xml:lang="en-GB"><ntig><termGrp><term>h<hi>ou</hi>se</term></termGrp></ntig></langSet></termEntry>
<termEntry><langSet xml:lang="EN"><tig><term> door </term></tig></langSet>
  <langSet xml:lang="de"><descrip>Eingang</descrip><tig><term>Tür</term></tig><tig><term>Pforte</term></tig>
    <tig><term>Thür</term><termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote></tig>
  </langSet><!--more--></termEntry>
</body></text></martif>"""
VERSION_3 = """<tbx xmlns="urn:iso:std:iso:30042:ed-2" xmlns:min="urn:min" xml:lang="en">
<text><body><conceptEntry>
<langSec xml:lang="en"><termSec><term>house</term></termSec></langSec>
<langSec xml:lang="de"><termSec><term>Haus</term></termSec>
  <termSec><term>Hauß</term>
    <min:administrativeStatus>supersededTerm-admn-sts</min:administrativeStatus></termSec>
</langSec></conceptEntry></body></text></tbx>"""


def test_termbases(file):
    file("TBXcoreStructV02.dtd", "not a DTD, so reading it would fail")
    assert list(read_dictionary(file("t.tbx", TERMBASE))) == PAIRS
    assert list(read_dictionary(file("t.xml", TERMBASE.encode("utf-16")))) == PAIRS
    assert list(read_dictionary(file("t.tbx", VERSION_3))) == PAIRS[:1]
    assert read_words(file("t.tbx", TERMBASE)) == ["house", "door"]
    with pytest.raises(RarelexError, match=r"not well-formed XML.*line 7"):
        read_dictionary(file("t.tbx", TERMBASE.replace("Thür", "T & ür")))


def test_a_termbase_of_three_languages(file):
    french = '<langSet xml:lang="fr"><tig><term>porte</term></tig></langSet>'
    path = file("t.tbx", TERMBASE.replace("<!--more-->", french))
    with pytest.raises(RarelexError, match=r"en-GB, EN, de, fr.*--languages"):
        read_dictionary(path)
    assert list(read_dictionary(path, languages=("en", "de"))) == PAIRS
    with pytest.warns(RarelexWarning, match=r"1 skipped .*\(line 3\)"):
        assert list(read_dictionary(path, languages=("fr", "en"))) == [("porte", "door")]
