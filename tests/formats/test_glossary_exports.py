"""Invented entries in the layouts that translation tools export."""

import csv
import io
import zipfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rarelex.core import RarelexError, RarelexWarning, Review, Ruling
from rarelex.core.verdicts import Detail
from rarelex.formats.notes import Remark, remarks
from rarelex.formats.terms.dictionaries import read_dictionary, read_glossary

PAIRS = [("pump", "Pumpe"), ("valve", "Ventil"), ("valve", "Klappe")]
EN_DE = ("en", "de")

CROWDIN = """\
Term [en-US],Description [en-US],Status [en-US],Term [de],Status [de],Term [de],Status [de],Concept Subject
pump,Moves a fluid,PREFERRED,Pumpe,ADMITTED,Pumps,NOT_RECOMMENDED,Tools
valve,,,Ventil,,Klappe,DRAFT,Tools
"""
MEMOQ = """\
Entry_ID,English_United_States_Def,English_United_States,Term_Info,German_Def,German,Term_Info,German,Term_Info
0,Moves a fluid,pump,CasePermissive;HalfPrefix,,Pumps,CasePermissive;NonTerm,Pumpe,CasePermissive
1,,valve,CasePermissive;HalfPrefix,Sperrt,Ventil,CasePermissive,Klappe,CasePermissive
"""
IATE = """\
E_ID|E_DOMAINS|L_CODE|T_TERM|T_TYPE|T_RELIABILITY|T_EVALUATION
7|tools;water|en|pump|Term|Reliable|
9|tools;water|en|valve|Term|Reliable|
7|tools;water|de|Pumpe|Term|Reliable|Preferred
7|tools;water|de|Pumps|Term|Reliable|Obsolete
9|tools;water|de|Ventil|Term|Reliable|
9|tools;water|de|Klappe|Term|Reliable|Admitted
9|tools;water|en|cock|Term|Reliable|Deprecated
"""
LOKALISE = """\
term;description;casesensitive;translatable;forbidden;tags;en;en_description;de_DE;de_DE_description
pump;Moves a fluid;no;yes;no;a,b;pump;;Pumpe;Fördert
pump;;no;yes;yes;;;;Pumps;
valve;;no;yes;no;;;;"Ventil; Klappe";
"""
PHRASE = """\
CID,en,TID,status,forbidden,note,de,TID,status,forbidden,note
a,pump,1,Approved,false,,Pumpe,2,Approved,false,
a,,,,,,Pumps,3,Approved,true,A shoe
b,valve,4,New,false,,Ventil,5,New,false,
b,,,,,,Klappe,6,New,false,
"""
WEBLATE = """\
"location","source","target","id","fuzzy","context","translator_comments","flags"
"","pump","Pumpe","","False","","","terminology"
"","pump","Pumps","","False","","A shoe","terminology, forbidden"
"","pump","Pump","","True","","",""
"","valve","Ventil","","False","","",""
"","valve","Klappe","","False","","",""
"""
BY_HAND = "English\tGerman\tForbidden (de)\npump\tPumpe\tPumps\nvalve\tVentil / Klappe\t\n"
HEADERLESS = "pump,Pumpe,\npump,Pumps,forbidden\nvalve,Ventil,\nvalve,Klappe,\n"
TBX = """<martif xml:lang="en"><text><body>
<termEntry id="c7"><descripGrp><descrip type="definition">Moves a fluid</descrip></descripGrp>
 <langSet xml:lang="de"><tig><term>Pumpe</term><termNote type="forbidden">false</termNote></tig>
  <tig><term>Pumps</term><termNote type="forbidden">true</termNote><note>A shoe</note></tig></langSet>
 <langSet xml:lang="en"><tig><term>pump</term><termNote type="partOfSpeech">noun</termNote></tig></langSet>
</termEntry>
<termEntry weblate-flags="terminology"><langSet xml:lang="en"><tig><term>valve</term></tig></langSet>
 <langSet xml:lang="de"><tig><term>Ventil</term></tig><tig><term>Klappe</term></tig></langSet></termEntry>
</body></text></martif>"""
MULTITERM = """<?xml version="1.0" encoding="UTF-16"?><mtf><conceptGrp><concept>1</concept>
<languageGrp><language type="English" lang="EN-GB"/><termGrp><term>pump</term></termGrp></languageGrp>
<languageGrp><language type="German"/><termGrp><term>Pumpe</term></termGrp><termGrp><term>Pumps</term>
 <descripGrp><descrip type="Status">Forbidden</descrip></descripGrp></termGrp></languageGrp></conceptGrp>
<conceptGrp><languageGrp><language lang="EN-GB"/><termGrp><term>valve</term></termGrp></languageGrp>
<languageGrp><language lang="DE"/><termGrp><term>Ventil</term></termGrp><termGrp><term>Klappe</term></termGrp>
</languageGrp></conceptGrp></mtf>"""


@pytest.mark.parametrize("languages", [None, EN_DE])
@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("crowdin.csv", CROWDIN),
        ("memoq.csv", MEMOQ),
        ("iate.csv", IATE),
        ("lokalise.csv", LOKALISE),
        ("phrase.csv", PHRASE),
        ("weblate.csv", WEBLATE),
        ("hand.tsv", BY_HAND),
        ("headerless.csv", HEADERLESS),
        ("phrase.tbx", TBX),
        ("multiterm.xml", MULTITERM.encode("utf-16")),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_a_forbidden_translation_is_rejected_and_never_a_pair(file, name, content, languages):
    glossary = read_glossary(file(name, content), languages=languages)
    assert list(glossary.pairs) == PAIRS
    assert list(Review.of(glossary.verdicts).rejected) == [("pump", "Pumps")]


def test_a_termbase_keeps_its_fields(file):
    glossary = read_glossary(file("t.tbx", TBX))
    accepted, forbidden = glossary.verdicts[:2]
    assert (accepted.definition, accepted.part_of_speech, accepted.note) == ("Moves a fluid", "noun", "")
    assert (forbidden.ruling, forbidden.note, forbidden.concept) == (Ruling.FORBIDDEN, "A shoe", "c7")
    assert Detail("partOfSpeech", "noun", "en", "pump", "termNote") in accepted.details
    assert glossary.languages == EN_DE


def test_the_columns_and_what_was_left_out_are_told(file):
    with remarks() as heard:
        glossary = read_glossary(file("c.csv", CROWDIN))
    uses = ["source", "definition", "status", "target", "status", "target", "status", "other"]
    assert [use for _, use in glossary.columns] == uses
    assert heard == [Remark("left out as deprecated", 1, ("line 2",))]
    assert Detail("Concept Subject", "Tools") in glossary.verdicts[0].details


def test_a_term_that_is_not_to_be_translated(file):
    content = "term;translatable;de\nPDF;no;\npump;yes;Pumpe\nAcme;no;Acme\n"
    glossary = read_glossary(file("l.csv", content))
    assert list(glossary.pairs) == [("pump", "Pumpe"), ("Acme", "Acme")]
    assert Review.of(glossary.verdicts).do_not_translate == {"pdf", "acme"}


def test_a_plain_dictionary_is_no_termbase(file):
    assert not read_glossary(file("d.csv", "source,target,confidence\npump,Pumpe,0.01\n")).verdicts


ROWS = "pump,Pumpe\nvalve,Ventil\nvalve,Klappe\n"
README = "# Terms\n\nUse a | b.\n\n| English | German |\n|---|:-:|\n| **pump** | `Pumpe` |\n\n## More\n\n"
README += "English | German\n--- | ---\n[valve](v.md) | Ventil<br>Klappe\n"
DICT_CC = "# DE-EN vocabulary database\tcompiled by dict.cc\n# License\tNone\n\n"
TEI = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><text><body>
<entry><form><orth>pump</orth><form type="infl"><orth>pumps</orth></form></form><sense>
 <cit type="trans"><quote>Pumpe</quote><gramGrp><gen>f</gen></gramGrp></cit>
 <cit type="example"><quote>an old pump</quote><cit type="trans"><quote>eine alte Pumpe</quote></cit></cit>
</sense></entry><entry><form><orth>valve</orth></form><sense><cit type="trans"><quote>Ventil</quote></cit>
</sense><sense><cit type="translation"><quote>Klappe</quote></cit></sense></entry></body></text></TEI>"""


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("d.csv", "Anglais,Allemand\n" + ROWS),
        ("d.csv", "eng,ger\n" + ROWS),
        ("d.csv", "English,Translation\n" + ROWS),
        ("d.csv", "Source language,Target language\n" + ROWS),
        (
            "d.csv",
            "English (definition),English,German,German comment\na b,pump,Pumpe,c\n,valve,Ventil;Klappe,\n",
        ),
        ("d.csv", "No,German,English\n1,Pumpe,pump\n2,Ventil|Klappe,valve\n"),
        ("d.csv", "term,fr,de\npump,pompe,Pumpe\nvalve,vanne,Ventil/Klappe\n"),
        ("d.csv", "en,de,,en,de\npump,Pumpe,,valve,Ventil\n,,,valve,Klappe\n"),
        ("d.csv", ROWS.replace("\n", ",EN,DE\n") + "pump,pompe,EN,FR\nRohr,pipe,DE,EN\n"),
        (
            "d.csv",
            "source,target,target_lang,source_lang\n" + ROWS.replace("\n", ",de,en\n") + "a,un,fr,en\n",
        ),
        ("d.csv", "Pumpe,pump,de,en\nVentil,valve,de,en\nKlappe,valve,de,en\n"),
        ("README.md", README),
        ("README", README),
        (
            "d.txt",
            DICT_CC + "Pumpe {f} [tech.]\tpump\tnoun\nVentil {n} <V.>\tvalve\nKlappe {f}\t(flap) valve\n",
        ),
        ("d.txt", "# Made\ttoday\npump [tech.]\tPumpe {f}\tnoun\nvalve\tVentil {n}; Klappe {f}\tnoun\n"),
        (
            "d.txt",
            "# V :: 1\npump | It is on. :: Pumpe {f} | Sie läuft.\nvalve :: Ventil; Klappe\n",
        ),
        ("d.xml", TEI),
        ("d.po", "".join(f'msgid "{source}"\nmsgstr "{target}"\n\n' for source, target in PAIRS)),
    ],
    ids=range(18),
)
def test_other_layouts(file, name, content):
    assert list(read_dictionary(file(name, content), languages=EN_DE)) == PAIRS


def test_verbs_lose_their_placeholders(file):
    rows = "jdm. etw. geben\tto give sb. sth.\tverb\nbisher\tto date\tadv\n"
    assert list(read_dictionary(file("d.txt", DICT_CC + rows))) == [("geben", "give"), ("bisher", "to date")]


def test_a_chinese_dictionary(file):
    content = "# CC-CEDICT\n魚 鱼 [yu2] /fish (animal)/CL:條|条[tiao2]/see 鯉|鲤[li3]/\n"
    content += "走 走 [zou3] /to walk; to go/\n"
    pairs = [("魚", "fish"), ("鱼", "fish"), ("走", "walk"), ("走", "go")]
    assert list(read_dictionary(file("c.u8", content))) == pairs
    assert next(iter(read_dictionary(file("c.u8", content), languages=("en", "zh")))) == ("fish", "魚")


@pytest.mark.parametrize(
    "content",
    [
        "NULL der 0.4\npump Pumpe 0.9\npump , 0.02\nvalve Ventil 0.5\nvalve Klappe 0.3\n",
        "<eps>\tder\t-0.9\npump\tPumpe\t-0.1\npump\t,\t-9.5\nvalve\tVentil\t-0.7\nvalve\tKlappe\t-1.2\n",
    ],
)
def test_an_aligner_gives_its_likely_pairs(file, content):
    with pytest.warns(RarelexWarning, match="2 skipped as links to nothing"):
        assert list(read_dictionary(file("lex", content))) == PAIRS


@pytest.mark.parametrize(
    "pair",
    [
        ("and/or", "und/oder"),
        ("on / off", "ein / aus"),
        ("speed", "km/h"),
        ("protocol", "TCP/UDP"),
        ("io", "Ein-/Ausgabe"),
        ("client-server", "Client/Server"),
        ("pump", "Pumpe (klein; leise)"),
        ("R&amp;D", "F&amp;E"),
        ("semicolon", ";"),
        ("{n} files", "{n} Dateien"),
        ("cat", "kat"),
        ("Germany", "England"),
    ],
)
def test_punctuation_and_names_that_belong_to_a_term(file, pair):
    assert list(read_dictionary(file("d.tsv", "\t".join(pair)))) == [pair]


@pytest.mark.parametrize(
    ("content", "shown", "columns"),
    [
        ("pump,pompe,Pumpe\npipe,tuyau,Rohr\n", "1 'pump', 2 'pompe', 3 'Pumpe'", (1, 3)),
        ("Begriff,Sinn,Wort\npump,moves a fluid,Pumpe\npipe,a tube,Rohr\n", "2 'Sinn'", ("begriff", "Wort")),
        ("Term,Definition,Ziel\npump,moves a fluid,Pumpe\npipe,a tube,Rohr\n", "3 'Ziel'", ("1", "3")),
        ("term,de,fr\npump,Pumpe,pompe\npipe,Rohr,tuyau\n", "2 'de'", ("term", "de")),
        ("en,de,en,de\npump,Pumpe,a,b\npipe,Rohr,c,d\n", "4 'de'", ("1", "2")),
    ],
)
def test_an_ambiguous_table_is_refused_until_its_columns_are_named(file, content, shown, columns):
    with pytest.raises(RarelexError, match=f"{shown}.*--columns"):
        read_dictionary(file("d.csv", content))
    assert list(read_dictionary(file("d.csv", content), columns=columns)) == [PAIRS[0], ("pipe", "Rohr")]


@pytest.mark.parametrize("columns", [("en", "fr"), ("1", "3"), ("en", "1"), ("en",)])
def test_columns_that_the_table_lacks(file, columns):
    with pytest.raises(RarelexError, match=r"does not name two different columns.*1 'en', 2 'de'"):
        read_dictionary(file("d.csv", "en,de\n" + ROWS), columns=columns)


def test_definitions_are_not_translations(file):
    with pytest.raises(RarelexError, match="--columns"):
        read_dictionary(file("d.csv", "Term,Definition\npump,moves a fluid\n"))


def test_the_comments_of_omegat(file):
    with pytest.warns(RarelexWarning, match="taken for comments"):
        assert list(read_dictionary(file("g.txt", "pump\tPumpe\tnot the shoe\n"))) == PAIRS[:1]


def test_rows_of_several_directions_need_a_choice(file):
    path = file("d.csv", "pump,Pumpe,EN,DE\npump,pompe,EN,FR\n")
    for languages in (None, ("en", "ru")):
        with pytest.raises(RarelexError, match=r"en to de, en to fr.*--languages"):
            read_dictionary(path, languages=languages)


def test_sentences_in_a_memory_are_not_terms(file):
    content = 'msgid "pump"\nmsgstr "Pumpe"\n\nmsgid "a b c d e f g h i"\nmsgstr "j k"\n'
    with pytest.warns(RarelexWarning, match=r"1 skipped as sentences.*--text"):
        assert list(read_dictionary(file("d.po", content))) == PAIRS[:1]


def test_worksheets_with_one_header_are_all_read(workbook):
    notes = [["Author", "Ada"]] * 9
    with pytest.warns(RarelexWarning, match="of 3 tables"):
        assert list(read_dictionary(workbook(notes, [EN_DE, PAIRS[0]], [EN_DE, *PAIRS[1:]]))) == PAIRS


def test_a_status_counts_on_any_worksheet(workbook):
    header = [*EN_DE, "status"]
    path = workbook([header, *PAIRS], [header], [header, ["pump", "Pumps", "forbidden"]])
    assert list(read_dictionary(path)) == PAIRS


def test_the_escapes_of_a_workbook(workbook):
    rows = [["water_x000D_\npump", "Pumpe_x000D_"], ["smile", "_xD83D__xDE00_"]]
    assert list(read_dictionary(workbook(rows))) == [("water pump", "Pumpe"), ("smile", "😀")]


def test_a_strict_workbook(workbook, archive):
    with zipfile.ZipFile(workbook(PAIRS)) as book:
        parts = {name: book.read(name).decode() for name in book.namelist()}
    for kind in ("spreadsheetml", "officeDocument"):
        usual, strict = f"schemas.openxmlformats.org/{kind}/2006/", f"purl.oclc.org/ooxml/{kind}/"
        parts = {name: text.replace(usual, strict) for name, text in parts.items()}
    assert list(read_dictionary(archive("strict.xlsx", parts))) == PAIRS


@pytest.mark.parametrize(
    "content",
    [
        "Our glossary\n\n" + ROWS.replace("\n", ",EN,DE\n") * 2,
        ROWS.replace("\n", ",EN,DE,\n"),
        "".join(f"en,de,{row}\n" for row in ROWS.split()),
    ],
)
def test_a_row_that_names_its_languages_is_no_header(file, content):
    assert list(read_dictionary(file("d.csv", content), languages=EN_DE)) == PAIRS


def test_lists_side_by_side_are_never_paired_across(file):
    with pytest.raises(RarelexError, match="one lacks a side"):
        read_dictionary(file("d.csv", "en,de,,en,de\n,Pumpe,,valve,Ventil\n"))


WORDS = st.text("abcßя日 ,\"'-", min_size=1, max_size=8).map(lambda text: f"q{' '.join(text.split())}q")
LABELS = ["English", "Term [de-DE]", "German comment", "English (definition)", "fr", "Status"]


@settings(derandomize=True, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck))
@given(
    rows=st.lists(st.tuples(*[WORDS] * 5, st.sampled_from(["", "preferred", "forbidden"])), max_size=5),
    order=st.permutations(range(6)),
    separator=st.sampled_from(",;\t|"),
)
def test_only_the_term_columns_count_in_any_order(file, rows, order, separator):
    rows, text = [("pump", "Pumpe", "", "", "", ""), *rows], io.StringIO()
    csv.writer(text, delimiter=separator).writerows([row[at] for at in order] for row in [LABELS, *rows])
    expected = {row[:2] for row in rows if row[5] != "forbidden"}
    assert set(read_dictionary(file("d.csv", text.getvalue()), languages=EN_DE)) == expected


def entry(terms, fields=0):
    tigs = "".join(f"<tig><term>t{number}</term></tig>" for number in range(terms))
    sides = "".join(f'<langSet xml:lang="{tag}">{tigs}</langSet>' for tag in EN_DE)
    return f"<termEntry>{'<note>a</note>' * fields}{sides}</termEntry>"


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("d.tsv", "a" * 1025 + "\tb\n", "line 1: a term of 1,025 characters, but the limit is 1,024"),
        ("d.txt", "a :: " + "b" * 1025, "the limit is 1,024"),
        ("d.txt", ("a;" * 250 + " :: " + "b;" * 250 + "\n") * 99, "over 50 pairs an entry"),
        ("d.tbx", f"<martif>{entry(100, 101)}</martif>", "pairs times its fields"),
        ("d.md", "|a|b|\n|--|--|\n" + "|c|d|\n" * 200_000, "the limit for Markdown"),
    ],
    ids=range(5),
)
def test_limits(file, name, content, message):
    with pytest.raises(RarelexError, match=message):
        read_dictionary(file(name, content))
