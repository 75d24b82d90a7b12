import csv
import io
import shutil
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from reviewer import edit, rows_of
from translate.storage import tbx
from twins import twins

import rarelex
from rarelex import RarelexError, RarelexWarning
from rarelex.cli import main
from rarelex.core import Entry, Review, Ruling, Verdict
from rarelex.formats.terms.dictionaries import read_dictionary, read_glossary
from rarelex.formats.terms.glossaries import write_glossary
from rarelex.formats.terms.glossary_rows import pairs
from rarelex.jobs.concepts.collection import Concepts
from rarelex.jobs.termbase import termbase
from rarelex.store.termbase import Termbase

# The order and nesting that ISO 30042:2008 allows, for the elements that are written.
STRUCTURE = """
<!ELEMENT martif (martifHeader, text)> <!ATTLIST martif type (TBX) #REQUIRED xml:lang CDATA #REQUIRED>
<!ELEMENT martifHeader (fileDesc)> <!ELEMENT fileDesc (sourceDesc+)> <!ELEMENT sourceDesc (p+)>
<!ELEMENT p (#PCDATA)> <!ELEMENT text (body)> <!ELEMENT body (termEntry+)>
<!ELEMENT termEntry ((descrip|admin|note|xref|transacGrp)*, langSet+)>
<!ELEMENT langSet ((descrip|admin|note|xref|transacGrp)*, tig+)>
<!ELEMENT tig (term, termNote*, (descrip|admin|note|xref|transacGrp)*)>
<!ELEMENT transacGrp (transac, (transacNote|date)*)>
<!ATTLIST termEntry id ID #REQUIRED> <!ATTLIST langSet xml:lang CDATA #REQUIRED>
<!ELEMENT term (#PCDATA)> <!ELEMENT note (#PCDATA)> <!ELEMENT date (#PCDATA)>
<!ELEMENT xref (#PCDATA)> <!ATTLIST xref type CDATA #IMPLIED target CDATA #REQUIRED>
""" + "".join(
    f"<!ELEMENT {name} (#PCDATA)> <!ATTLIST {name} type CDATA #REQUIRED>"
    for name in ("descrip", "admin", "termNote", "transac", "transacNote")
)
SEEDS = """<martif type="TBX" xml:lang="en"><text><body>
<termEntry id="K-7"><descrip type="subjectField">Building</descrip><admin type="source">DIN 18100</admin>
 <transacGrp><transac type="transactionType">origination</transac><date>2020-02-02</date></transacGrp>
 <xref type="xGraphic" target="door.png">A picture</xref>
 <langSet xml:lang="en-GB"><descrip type="definition">It opens &amp; shuts.</descrip>
  <tig><term>door</term><termNote type="partOfSpeech">noun</termNote><note>Not a gate</note></tig></langSet>
 <langSet xml:lang="de"><tig><term>Pforte</term></tig>
  <tig><term>Tür</term><termNote type="grammaticalGender">feminine</termNote>
   <termNote type="administrativeStatus">preferredTerm-admn-sts</termNote></tig>
  <tig><term>Thür</term><termNote type="administrativeStatus">supersededTerm-admn-sts</termNote>
  </tig></langSet>
 <langSet xml:lang="fr"><tig><term>porte</term></tig>
  <tig><term>huis</term><termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote>
  </tig></langSet>
</termEntry>
<termEntry id="K-8"><langSet xml:lang="en-GB"><tig><term>bank</term></tig></langSet>
 <langSet xml:lang="de"><tig><term>Bank</term></tig>
  <tig><term>Ufer</term><termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote>
  </tig></langSet></termEntry>
<termEntry id="K-9"><langSet xml:lang="en-GB"><tig><term>bank</term></tig></langSet>
 <langSet xml:lang="de"><tig><term>Ufer</term></tig></langSet></termEntry>
<termEntry id="K-10"><langSet xml:lang="fr"><tig><term>seuil</term></tig></langSet></termEntry>
</body></text></martif>"""
GERMAN = [
    Verdict(
        Ruling.ACCEPTED, "car", "Auto", "It drives.", "Informal", "noun", "A car\nstops.", "Ein Auto hält."
    ),
    Verdict(Ruling.ACCEPTED, "automobile", "Auto"),
    Verdict(Ruling.FORBIDDEN, "car", "Karre"),
    Verdict(Ruling.ACCEPTED, "mouse", "Maus"),
    Verdict(Ruling.ACCEPTED, "mouse", "Computermaus"),
    Verdict(Ruling.REJECTED, "mouse", "Ratte"),
    Verdict(Ruling.FORBIDDEN, "gift", "Gift"),
    Verdict(Ruling.NOT_A_TERM, "the"),
    Verdict(Ruling.DO_NOT_TRANSLATE, "PDF"),
    Verdict(Ruling.ACCEPTED, "=sum", "+Summe"),
]
PAIRS = {verdict.pair for verdict in GERMAN if verdict.approves}
FRENCH = [Verdict(Ruling.ACCEPTED, "mouse", "souris"), Verdict(Ruling.ACCEPTED, "roof", "toit")]
pytestmark = pytest.mark.filterwarnings("ignore::rarelex.RarelexWarning")


@pytest.fixture(scope="module")
def fitted(tmp_path_factory):
    source, target, seeds = twins()
    rarelex.fit(
        source, target, seeds=seeds, preset="procrustes", out=(out := tmp_path_factory.mktemp("m") / "model")
    )
    return out


@pytest.fixture
def model(fitted, tmp_path):
    def reviewed(name, verdicts, seeds=None, languages=("en", "de")):
        folder = shutil.copytree(fitted, tmp_path / name)
        Termbase(folder).add(verdicts, "test")
        if seeds:
            (file := tmp_path / ("seeds.tbx" if seeds.startswith("<") else "seeds.csv")).write_text(
                seeds, "utf-8"
            )
            Termbase(folder).replace_seeds(read_glossary(file, languages=languages).verdicts)
        return folder

    return reviewed


def facts(path):
    """Every text of a TBX file, with the entry, language and term that it belongs to."""
    return {
        (
            *leaf.xpath("ancestor::termEntry/@id | ancestor::langSet/@xml:lang | ancestor::tig/term/text()"),
            *(leaf.tag, leaf.get("type"), leaf.text, *leaf.xpath("@target")),
        )
        for leaf in etree.parse(path).xpath("//body//*[not(*)]")
    }


def assert_valid(path):
    structure = etree.DTD(io.StringIO(STRUCTURE))
    assert structure.validate(etree.parse(path)), structure.error_log


def test_swapped_languages_are_refused_and_write_nothing(model, tmp_path):
    folder = model("de", GERMAN, "en,de,definition\nhouse,Haus,A building.\n")
    (sheet := tmp_path / "sheet.csv").write_text("term,translation,accept\nhouse,Haus,yes\n")
    options = {"out": tmp_path / "all.tbx", "languages": ("de-DE", "en")}
    for job in (
        partial(termbase, folder),
        partial(rarelex.mine, folder),
        partial(rarelex.review, sheet, model=folder),
    ):
        with pytest.raises(RarelexError, match="from en to de, but --languages says de-DE en"):
            job(**options)
    assert not options["out"].exists()


def test_tbx_is_by_concept_and_says_all_that_was_said(model, tmp_path):
    out = tmp_path / "all.tbx"
    assert termbase(model("de", GERMAN), out, languages=("en", "de")) == 5
    assert_valid(out)
    units = {unit.source: unit for unit in tbx.tbxfile.parsefile(str(out)).units}
    assert {source: unit.target for source, unit in units.items()} == {
        **{"car": "Auto", "mouse": "Maus", "gift": "Gift", "PDF": "PDF", "=sum": "+Summe"}
    }
    assert [source for source, unit in units.items() if not unit.istranslatable()] == ["PDF"]
    car, status = units["car"].getid(), ("termNote", "administrativeStatus")
    assert facts(out) >= {
        (car, "descrip", "definition", "It drives."),
        (car, "note", None, "Informal"),
        (car, "en", "car", "termNote", "partOfSpeech", "noun"),
        (car, "en", "automobile", *status, "admittedTerm-admn-sts"),
        (car, "de", "Auto", *status, "preferredTerm-admn-sts"),
        (car, "de", "Auto", "descrip", "context", "Ein Auto hält."),
        (car, "de", "Karre", *status, "deprecatedTerm-admn-sts"),
    }
    assert "Ratte" not in out.read_text("utf-8")


@pytest.mark.parametrize("languages", [("en", "de"), None])
@pytest.mark.parametrize(
    "name",
    ["tbx.tbx", "xlsx.xlsx", "csv.csv", "tsv.tsv", "omegat.txt", "deepl.tsv", "google.csv", "amazon.csv"],
)
def test_whatever_is_written_reads_back_as_seeds(model, tmp_path, name, languages):
    format, folder = name.partition(".")[0], model("de", GERMAN)
    if format in ("tbx", "amazon") and not languages:
        with pytest.raises(RarelexError, match="--languages en de"):
            termbase(folder, tmp_path / name, format=format)
        return
    termbase(folder, tmp_path / name, format=format, languages=languages)
    second = {("mouse", "Computermaus")} if format in ("deepl", "google", "amazon") else set()
    read = read_glossary(tmp_path / name)
    assert set(read.pairs) == PAIRS - second
    if name.endswith(format):
        again = Review.of(read.verdicts)
        assert ("car", "Karre") in set(again.rejected) and again.do_not_translate == {"pdf"}
        assert {v.definition for v in read.verdicts if v.pair == ("car", "Auto")} == {"It drives."}


@pytest.mark.parametrize("name", ["all.tbx", "all.xlsx", "all.csv"])
def test_models_of_one_source_language_give_one_termbase(model, tmp_path, name):
    with pytest.raises(SystemExit, match="0"):
        models = str(model("de", GERMAN)), str(model("fr", FRENCH))
        main(["termbase", *models, "--out", str(out := tmp_path / name), "--languages", "en", "de,fr"])
    assert set(read_dictionary(out, languages=("en", "de"))) == PAIRS
    assert set(read_dictionary(out, languages=("en", "fr"))) == {verdict.pair for verdict in FRENCH}
    assert ("Maus", "souris") in set(read_dictionary(out, languages=("de", "fr")))


def test_the_services_take_several_languages_where_they_can(model, tmp_path):
    models = [model("de", GERMAN), model("fr", FRENCH)]
    termbase(models, tmp_path / "a.csv", format="amazon", languages=("en-US", "de_DE", "fr-ca"))
    header, *rows = csv.reader((tmp_path / "a.csv").read_text("utf-8").splitlines())
    assert header == ["en", "de", "fr-CA"] and ["mouse", "Maus", "souris"] in rows
    for languages, format, message in (
        (("en", "de,fr"), "deepl", "two languages"),
        (("en", "de,fr,it"), "csv", "one for each"),
    ):
        with pytest.raises(RarelexError, match=message):
            termbase(models, tmp_path / "b.csv", format=format, languages=languages)


def test_models_of_two_source_languages_are_refused(model, tmp_path):
    models = [model("de", [], SEEDS), model("back", [], SEEDS, ("de", "en"))]
    with pytest.raises(RarelexError, match="one source language"):
        termbase(models, tmp_path / "all.tbx")


@pytest.mark.parametrize("twice", [False, True])
def test_the_seeds_termbase_goes_out_whole(model, tmp_path, twice):
    models = [model("de", [], SEEDS), *[model("fr", [], SEEDS, ("en", "fr"))] * twice]
    out = tmp_path / "all.tbx"
    assert termbase(models, out) == 4
    assert_valid(out)
    assert facts(out) == facts(tmp_path / "seeds.tbx")
    assert set(Termbase(models[0]).review().rejected) == {("door", "Thür")}
    with pytest.raises(RarelexError, match="Nothing has been accepted"):
        termbase(models, tmp_path / "none.tbx", seeds=False)


def test_people_overrule_the_seeds_and_add_to_their_entries(model, tmp_path):
    said = [
        Verdict(Ruling.REJECTED, "door", "Tür"),
        Verdict(Ruling.ACCEPTED, "door", "Thür"),
        Verdict(Ruling.ACCEPTED, "door", "Tor"),
    ]
    folder = model("de", said, SEEDS)
    for name in ("all.tbx", "all.xlsx"):
        termbase(folder, tmp_path / name)
        assert set(read_dictionary(tmp_path / name, languages=("en", "de")).answers["door"]) == {
            "pforte",
            "thür",
            "tor",
        }
        assert read_dictionary(tmp_path / name, languages=("en", "fr")).answers["door"] == ["porte"]
    assert ("K-7", "de", "Tor", "term", None, "Tor") in facts(tmp_path / "all.tbx")
    assert {"Building", "DIN 18100", "noun", "seuil"} <= {
        cell for row in rows_of(tmp_path / "all.xlsx") for cell in row
    }


def test_the_columns_of_a_table_of_seeds_go_out_again(model, tmp_path):
    seeds = "source,target,definition,Client,flags\ncourt,Gericht,Of law,Acme,\ncourt,Hof,,,forbidden\n"
    termbase(folder := model("de", [], seeds), tmp_path / "all.tbx", languages=("en", "de"))
    termbase(folder, tmp_path / "all.csv")
    assert_valid(tmp_path / "all.tbx")
    for name in ("all.tbx", "all.csv"):
        read = read_glossary(tmp_path / name)
        assert list(read.pairs) == [("court", "Gericht")]
        assert {"Of law", "Acme"} <= {detail.value for detail in read.verdicts[0].details}


def test_an_accepted_pair_lifts_the_seeds_ban_on_its_entry(model, tmp_path):
    seeds = "source,target,flags\ncourt,Gericht,\ncourt,Hof,forbidden\n"
    folder = model("de", [Verdict(Ruling.ACCEPTED, "court", "Hof")], seeds)
    termbase(folder, tmp_path / "all.tbx", languages=("en", "de"))
    assert read_dictionary(tmp_path / "all.tbx").answers == {"court": ["gericht", "hof"]}


@pytest.mark.parametrize("name", ["g.tbx", "g.xlsx", "g.csv"])
def test_a_sheets_definition_reaches_the_glossary(tmp_path, name):
    write_glossary(
        [Entry("cars", "Wagen", 0.5), Entry("gift", "Gift", 0.5)], sheet := tmp_path / "sheet.xlsx"
    )
    edit(sheet, A2="car", C2="yes", definition_2="It drives.", C3="forbidden")
    rarelex.review(sheet, out=tmp_path / name, languages=("en", "de"))
    assert [(*v.pair, v.definition) for v in read_glossary(tmp_path / name).verdicts] == [
        ("car", "Wagen", "It drives.")
    ]


def test_a_term_that_a_format_cannot_hold_is_reported(model, tmp_path):
    folder = model("de", [*GERMAN, Verdict(Ruling.ACCEPTED, "bell", "Glocke\x07")])
    with pytest.warns(RarelexWarning, match="control character"):
        termbase(folder, tmp_path / "all.tbx", languages=("en", "de"))
    assert set(read_dictionary(tmp_path / "all.tbx")) == PAIRS


@settings(derandomize=True, deadline=None, max_examples=100)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(Ruling), st.sampled_from("abcd"), st.sampled_from("axyz"), st.sampled_from("123")
        )
    )
)
def test_grouping_by_concept_neither_makes_nor_loses_a_pair(said):
    review = Review.of(
        Verdict(ruling, term, translation, time=time) for ruling, term, translation, time in said
    )
    concepts = Concepts(("en", "de"))
    concepts.add_verdicts(review.verdicts, "de")
    assert {pair[:2] for pair in pairs(concepts.entries(), ("en", "de"))} == set(review.accepted)
    assert not set(review.accepted) & set(review.rejected)
