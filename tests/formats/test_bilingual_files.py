import gzip
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from translate.storage import mo, po, tmx, xliff

from rarelex.core import RarelexError, RarelexWarning
from rarelex.formats.bilingual.cleaning import cleaned, without_controls
from rarelex.formats.texts.files import read_documents, read_texts

PAIRS = [("Open the door.", "Öffne die Tür."), ('A "b" < c & d', "A „b“ < c & e")]
HEADER = 'msgid ""\nmsgstr ""\n"Language: {}\\n"\n"Content-Type: text/plain; charset={}\\n"\n\n'


def read(path, **options):
    (bitext,) = read_texts(path, **options)
    return bitext


def memory(*units, original="en"):
    body = "".join(
        "<tu>"
        + "".join(f'<tuv xml:lang="{tag}"><seg>{text}</seg></tuv>' for tag, text in unit.items())
        + "</tu>"
        for unit in units
    )
    return f'<tmx version="1.4"><header srclang="{original}"/><body>{body}</body></tmx>'


def written_by_translate_toolkit(kind, pairs):
    store = {"tmx": tmx.tmxfile, "xliff": xliff.xlifffile, "po": po.pofile, "mo": mo.mofile}[kind]()
    for source, target in pairs:
        if kind == "tmx":
            store.addtranslation(source, "en", target, "de")
        else:
            unit = store.addsourceunit(source)
            unit.target = target
    store.serialize(saved := io.BytesIO())
    return saved.getvalue()


@pytest.mark.parametrize("kind", ["tmx", "xliff", "po", "mo"])
@pytest.mark.parametrize(("name", "pack"), [("m.{}", bytes), ("renamed", bytes), ("m.{}.gz", gzip.compress)])
def test_files_of_another_program(file, kind, name, pack):
    path = file(name.format(kind), pack(written_by_translate_toolkit(kind, PAIRS)))
    assert sorted(read(path).segments) == sorted(PAIRS)


WORDS = st.text("aBüжの\"'\\<&", min_size=1, max_size=5).map(lambda word: f"x{word}1".replace("&", "& "))


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.sampled_from(["tmx", "xliff", "po", "mo"]), st.dictionaries(WORDS, WORDS, min_size=1, max_size=4))
def test_plain_segments_come_back_as_written(tmp_path_factory, kind, pairs):
    path = tmp_path_factory.getbasetemp() / f"round.{kind}"
    path.write_bytes(written_by_translate_toolkit(kind, pairs.items()))
    assert dict(read(path).segments) == pairs


@pytest.mark.parametrize(
    ("label", "encoding"),
    [("UTF-16", "utf-16"), ("UTF-16", "utf-8"), ("UTF-8", "utf-8-sig"), ("ISO-8859-1", "cp1252")],
)
def test_tmx_with_inline_codes(file, label, encoding):
    source = 'The <bpt i="1">&lt;b&gt;</bpt>d<ept i="1">&lt;/b&gt;</ept>oor<ph>{\\line}</ph><hi>jams</hi>'
    text = f'\n<?xml version="1.0" encoding="{label}"?><!DOCTYPE tmx SYSTEM "tmx14.dtd">'
    text += memory({"DE-de": "Die „Tür“&nbsp;klemmt", "EN-US": source}, original="en-US")
    bitext = read(file("m.tmx", text.encode(encoding)))
    assert bitext == ("m.tmx", ("en-us", "de-de"), [("The door jams", "Die „Tür“ klemmt")], [])


def test_control_characters_that_tools_copy_from_word(file):
    path = file("all/m.tmx", memory({"en": "e&#x1E;mail&#11;box", "de": "Post\x1ffach"}))
    file("all/empty.po", "")
    assert read(path.parent).segments == [("e-mail box", "Postfach")]
    assert "".join(without_controls(["a&#x", "1e;b&", "#30;"])) == "a-b-"


def test_tmx_of_three_languages(file):
    path = file("m.tmx", memory({"en": "door", "de": "Tür", "fr": "porte"}, {"fr": "mur", "de-AT": "Wand"}))
    assert read(path, languages=("de", "fr")).segments == [("Tür", "porte"), ("Wand", "mur")]
    with pytest.raises(RarelexError, match=r"segments in en, de, fr.*--languages"):
        read(path)
    with pytest.raises(RarelexError, match=r"2 skipped as in other languages .*en de fr"):
        read(path, languages=("en", "sv"))


def test_two_variants_of_one_language(file):
    path = file("m.tmx", memory({"en-GB": "lift", "en-US": "elevator"}, original="en-US"))
    assert read(path).segments == [("elevator", "lift")]
    assert read(path, languages=("en-GB", "en_US")).segments == [("lift", "elevator")]


def test_xliff_1(file):
    text = """<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
    <file source-language="en" target-language="de"><body>
    <trans-unit><source>Save <g id="1">all</g><x id="2"/>files</source>
      <target>Alle <ph>%s</ph>sichern</target>
      <alt-trans><source>Save</source><target>Retten</target></alt-trans></trans-unit>
    <trans-unit><source>Wall</source><target state="needs-translation">Wall</target></trans-unit>
    <trans-unit><source>Topic</source><target state-qualifier="fuzzy-match">Topf</target></trans-unit>
    <trans-unit><source>Pot</source>
      <target state="final" state-qualifier="fuzzy-match">Topf</target></trans-unit>
    <trans-unit><source>Roof</source><alt-trans><target>Ruf</target></alt-trans></trans-unit>
    <group translate="no"><trans-unit><source>main</source><target>main</target></trans-unit></group>
    </body></file></xliff>"""
    with pytest.warns(RarelexWarning, match=r"2 .*fuzzy \(m.xlf line 6, m.xlf line 7\); 1 .*untranslated"):
        bitext = read(file("m.xlf", text))
    assert bitext.segments == [("Save all files", "Alle sichern"), ("Pot", "Topf")]
    assert bitext.untranslated == ["Wall", "Topic", "Roof"]


def test_xliff_2(file):
    text = """<xliff version="2.0" srcLang="en" trgLang="fr"><file id="f"><unit id="1">
    <mtc:matches><mtc:match><source>Doom</source><target>Destin</target></mtc:match></mtc:matches>
    <originalData><data id="d">code</data></originalData>
    <segment><source><pc id="1">D</pc>oor<ph id="2"/>one</source><target>Porte un</target></segment>
    <ignorable><source>gap</source></ignorable>
    <segment state="initial"><source>Wall</source><target>Mal</target></segment></unit></file></xliff>"""
    with pytest.warns(RarelexWarning, match="fuzzy"):
        assert read(file("m.xliff", text))[1:] == (("en", "fr"), [("Door one", "Porte un")], ["Wall"])


def test_sdlxliff_gives_each_confirmed_segment(file):
    text = """<xliff xmlns:sdl="http://sdl.com/FileTypes/SdlXliff/1.0" version="1.2">
    <file source-language="en-GB" target-language="de-DE"><header><internal-file>UEsD</internal-file></header>
    <body><trans-unit><source>One. Two. Three.</source>
    <seg-source><g><mrk mtype="seg" mid="1">One.</mrk></g> <mrk mtype="seg" mid="2_x0020_a">Two.</mrk>
      <mrk mtype="seg" mid="3">Three.</mrk></seg-source>
    <target><mrk mtype="seg" mid="1">
      <mrk mtype="x-sdl-deleted">K</mrk><mrk mtype="x-sdl-added">E</mrk>ins.</mrk>
      <mrk mtype="seg" mid="2_x0020_a">Zehn.</mrk><mrk mtype="seg" mid="3"/></target>
    <sdl:seg-defs><sdl:seg id="1" conf="Translated" origin="tm" percent="80"/>
      <sdl:seg id="2 a" conf="Draft" origin="tm" percent="75"/><sdl:seg id="3"/></sdl:seg-defs>
    </trans-unit></body></file></xliff>"""
    with pytest.warns(RarelexWarning):
        assert read(file("m.docx.sdlxliff", text))[2:] == ([("One.", "Eins.")], ["Two.", "Three."])


def test_po(file):
    text = HEADER.format("de_AT", "ISO-8859-1") + (
        'msgctxt "menu"\nmsgid "_Open"\nmsgstr ""\n"Ö_ff"\n"nen"\n\n'
        'msgid "%d file"\nmsgid_plural "%d files"\nmsgstr[0] "%d Datei"\nmsgstr[1] "%d Dateien"\n\n'
        '#, c-format, fuzzy\nmsgid "topic"\nmsgstr "Topf"\n\nmsgid "index"\nmsgstr ""\n\n'
        'msgid "Server"\nmsgstr "Server"\n\nmsgid "Left as it was"\nmsgstr "Left as it was"\n\n'
        'msgid "translator-credits"\nmsgstr "Team"\n\n#~ msgid "old"\n#~ msgstr "alt"\n'
    )
    path = file("m.po", text.encode("latin-1"))
    with pytest.warns(RarelexWarning):
        bitext, swapped = read(path), read(path, languages=("de", "en"))
    assert bitext.languages == ("", "de-at")
    assert bitext.segments == [
        ("Open", "Öffnen"),
        ("file", "Datei"),
        ("files", "Dateien"),
        ("Server", "Server"),
    ]
    assert bitext.untranslated == ["topic", "index", "Left as it was"]
    assert (swapped.segments[0], swapped.untranslated) == (("Öffnen", "Open"), ["Left as it was"])


@pytest.mark.parametrize("kind", ["tmx", "xliff", "po", "mo"])
def test_a_file_that_is_cut_short(file, kind):
    with pytest.raises(RarelexError, match="cut short"):
        read(file(f"m.{kind}", written_by_translate_toolkit(kind, PAIRS)[:-9]))


def test_a_folder_of_both_directions_and_of_documents(file):
    folder = file("all/a.tmx", memory({"en": "door", "de": "Tür"})).parent
    file("all/b/c.tmx", memory({"de": "Wand", "en": "wall"}, original="de"))
    file("all/b/d.txt", "A roof.")
    documents = [(document.name, list(document.paragraphs)) for document in read_documents(folder)]
    assert documents == [("a.tmx", ["door"]), ("b/c.tmx", ["wall"]), ("b/d.txt", ["A roof."])]
    file("all/e.po", HEADER.format("fr", "UTF-8") + 'msgid "door"\nmsgstr "porte"\n')
    with pytest.raises(RarelexError, match=r"a.tmx \(en to de\) and .*e.po \(fr\).*--languages"):
        list(read_texts(folder))
    with pytest.warns(RarelexWarning, match=r"other languages \(e.po"):
        assert len(list(read_texts(folder, languages=("en", "de")))) == 3


@pytest.mark.parametrize(
    ("segment", "expected"),
    [
        ("Cannot open “%s”: %1$-5.2lf, %(name)s left", "Cannot open :, left"),
        ("%PRODUCTNAME saves {0}, {count:>3} or {{ user }} in $(ARG1) ${dir} %1", "saves, or in"),
        ("50% off, 100%ig, %50 indirim", "50% off, 100%ig, %50 indirim"),
        ("{n, plural, =0 {no files} one {# file} other {# files}}", "no files file files"),
        ('<b>B</b>old<br>text <a href="x">here</a> <gui>Menu</gui>', "Bold text here Menu"),
        ("copy <file> &amp; go", "copy <file> & go"),
        ("Save _As, E&xit or ~Print", "Save As, Exit or Print"),
        ("保存(_S)", "保存"),
        ("R&D takes ~5 days for max_size", "R&D takes ~5 days for max_size"),
        ("%s: %d", ""),
    ],
)
def test_what_is_not_words_is_removed(segment, expected):
    assert cleaned(segment, "siehe max_size", "_&~") == expected


def test_a_file_without_access_keys_keeps_its_underscores(file):
    assert read(file("m.tmx", memory({"en": "snake_case", "de": "Schrift"}))).segments == [
        ("snake_case", "Schrift")
    ]
