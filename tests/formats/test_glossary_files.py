import warnings

import deepl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from reviewer import ENTRIES, PAIRS
from translate.storage import omegat, tbx

from rarelex.core import Entry, RarelexError, RarelexWarning
from rarelex.formats.terms.dictionaries import read_dictionary
from rarelex.formats.terms.glossaries import check_glossary, write_glossary

LANGUAGES = ("en", "de")


@pytest.mark.parametrize("format", ["csv", "tsv", "tbx", "deepl", "google", "amazon", "omegat"])
def test_we_read_back_what_we_write(tmp_path, format):
    path = tmp_path / ("g.csv" if format in ("csv", "amazon", "google") else "g")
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
        assert write_glossary(
            [*ENTRIES, entry], tmp_path / ("g.tsv" if format == "google" else "g"), format, LANGUAGES
        ) == len(ENTRIES)


@pytest.mark.parametrize(
    ("name", "format", "languages", "message"),
    [
        ("g.pdf", None, None, "names no format"),
        ("g.tsv", "trados", None, "no format 'trados'"),
        ("g.xlsx", "deepl", None, "End it in .tsv"),
        ("g.txt", "google", None, "by its extension"),
        ("g.tbx", None, None, "--languages"),
        ("g.csv", "amazon", ("English", "German"), "codes are expected"),
    ],
)
def test_a_bad_request_is_refused_early(tmp_path, name, format, languages, message):
    with pytest.raises(RarelexError, match=message):
        check_glossary(tmp_path / name, format, languages)


@pytest.mark.parametrize(
    ("languages", "header"),
    [
        (("en-GB", "de_AT"), "en,de"),
        (("zh-Hant-HK", "pt-pt"), "zh-TW,pt-PT"),
        (("nb", "pt-BR"), "no,pt"),
        (("deu", "zh-CN"), "de,zh"),
    ],
)
def test_amazon_gets_its_own_language_codes(tmp_path, languages, header):
    write_glossary(ENTRIES, tmp_path / "g.csv", "amazon", languages)
    assert (tmp_path / "g.csv").read_text("utf-8").splitlines()[0] == header


def test_languages_that_amazon_lacks_are_named(tmp_path):
    with pytest.raises(RarelexError, match="one code, en, for two"):
        write_glossary(ENTRIES, tmp_path / "g.csv", "amazon", ("en-GB", "en-US"))
    with pytest.warns(RarelexWarning, match="no language eu"):
        write_glossary(ENTRIES, tmp_path / "g.csv", "amazon", ("en", "eu"))


def test_tbx_with_no_entry_is_not_written(tmp_path):
    with pytest.raises(RarelexError, match=r"TBX must hold an entry.*a side is empty"):
        write_glossary([Entry("door", "")], tmp_path / "g.tbx", languages=LANGUAGES)
    assert not list(tmp_path.iterdir())


def test_a_doubtful_row_says_so(tmp_path):
    write_glossary([Entry("door", "Tor", 0.2, status="doubtful")], tmp_path / "g.tsv")
    assert (tmp_path / "g.tsv").read_text(
        "utf-8"
    ) == "source\ttarget\tconfidence\tstatus\ndoor\tTor\t0.20\tdoubtful\n"
    assert list(read_dictionary(tmp_path / "g.tsv")) == [("door", "Tor")]
