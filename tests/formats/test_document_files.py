import subprocess
from xml.sax.saxutils import escape

import pptx
import pytest
from made_up_documents import epub, odt

from rarelex.core import RarelexError
from rarelex.formats.texts.files import read_paragraphs

SPOKEN = ["The Tür of the printer is jammed.", "Pull it", "Tom & Jerry did."]


def read(path, **options):
    return list(read_paragraphs(path, **options))


def test_odt(archive):
    body = """<text:tracked-changes><text:p>gone</text:p></text:tracked-changes><text:h>Doors</text:h>
    <text:p>Die T<text:span>ü</text:span>r<text:s text:c="999999999"/>klemmt<text:note>
      <text:note-citation>1</text:note-citation><text:note-body><text:p>A note.</text:p></text:note-body>
      </text:note><text:a xlink:href="a.html">oft</text:a>
      <office:annotation><dc:creator>Me</dc:creator><text:p>Why?</text:p></office:annotation></text:p>
    <table:table-cell><text:p>a<text:tab/>b</text:p></table:table-cell>"""
    assert read(archive("t.odt", odt(body))) == ["Doors", "Die Tür klemmt oft", "A note.", "a b"]
    with pytest.raises(RarelexError, match=r"content.xml is not well-formed"):
        read(archive("t.odt", odt("<text:p>")))
    lock = "<manifest:manifest><manifest:encryption-data/></manifest:manifest>"
    with pytest.raises(RarelexError, match="password"):
        read(archive("t.odt", odt("") | {"META-INF/manifest.xml": lock}))


def test_epub_in_reading_order(archive):
    book = epub(
        '<html><head><title/></head><body><p>Die Tür<script src="a.js"/> klemmt</p></body>',
        "<html><head><title>The book</title></head><body><h1>Fans</h1></body></html>",
    )
    lock = '<encryption><enc:CipherReference URI="OPS/{}"/></encryption>'
    path = archive("t.epub", book | {"META-INF/encryption.xml": lock.format("font.otf")})
    assert read(path) == ["Die Tür klemmt", "Fans"]
    with pytest.raises(RarelexError, match="copy-protected"):
        read(archive("t.epub", book | {"META-INF/encryption.xml": lock.format("text/part%201.xhtml")}))
    del book["OPS/text/part 1.xhtml"]
    with pytest.raises(RarelexError, match="damaged"):
        read(archive("t.epub", book))


def test_pptx(file):
    deck = pptx.Presentation()
    slide = deck.slides.add_slide(layout := deck.slide_layouts[1])
    slide.shapes.title.text, slide.placeholders[1].text = "Doors", "Die Tür\vklemmt\nNext"
    slide.shapes.clone_placeholder(layout.placeholders[3])
    slide.shapes[-1].text = "A footer"
    slide.shapes.add_group_shape().shapes.add_textbox(0, 0, 9, 9).text = "Grouped"
    slide.shapes.add_table(1, 2, 0, 0, 9, 9).table.cell(0, 1).text = "A cell"
    slide.notes_slide.notes_text_frame.text = "A note."
    deck.save(path := file("t.pptx", b""))
    assert read(path) == ["Doors", "Die Tür klemmt", "Next", "Grouped", "A cell", "A note."]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "t.srt",
            "1\n00:00:01,000 --> 00:00:02,000\n{\\an8}The <i>Tür</i> of\nthe printer\n\n"
            "2\n00:00:02,100 --> 00:00:03,000\nis jammed.\n- Pull it\n\n"
            "3\n00:00:09,000 --> 00:00:10,000\nTom & Jerry did.\n",
        ),
        (
            "t.vtt",
            "WEBVTT\n\nSTYLE\n::cue { color: red }\n\nfirst\n00:01.000 --> 00:02.000 align:start\n"
            "<v Ann>The <c.red>Tür</c> of <00:01.500>the printer\n\nNOTE a comment\n\n"
            "second\n00:02.100 --> 00:03.000\nThe Tür of the printer\nis jammed.\nPull it\n\n"
            "00:03.000 --> 00:04.000\n- Tom &amp; Jerry did.",
        ),
        (
            "t.ass",
            "[Script Info]\nScriptType: v4.00+\n\n[Events]\n"
            "Dialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,"
            "The {\\i1}Tür{\\i0} of\\Nthe printer is jammed.\n"
            "Comment: 0,0:00:02.00,0:00:03.00,Default,,0,0,0,,not shown\n"
            "Dialogue: 0,0:00:02.00,0:00:03.00,Default,,0,0,0,,Pull it\n"
            "Dialogue: 0,0:00:09.00,0:00:10.00,Default,,0,0,0,,Tom & Jerry did.\n",
        ),
    ],
)
def test_subtitles_give_whole_sentences(file, name, text):
    assert read(file(name, text.replace("\n", "\r\n").encode("utf-16"))) == SPOKEN
    assert read(file("renamed.txt", text)) == SPOKEN


@pytest.mark.extra
@pytest.mark.parametrize("suffix", ["pdf", "odt", "epub", "docx"])
def test_documents_as_libreoffice_saves_them(file, suffix):
    parts = ["tray", "Lüfter", "крышка", "office filter", "well-known door"]
    paragraphs = [
        f"The {one} of the printer opens when a sheet jams in the {other}, and it stays so until the {third} "
        "has been pulled out and cleaned with a dry cloth."
        for one in parts
        for other in parts
        for third in parts
    ]
    page = file("t.html", "<meta charset=utf-8>" + "".join(f"<p>{escape(text)}" for text in paragraphs))
    profile = f"-env:UserInstallation={(page.parent.parent / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--infilter=HTML (StarWriter)", "--convert-to", suffix, page]
    subprocess.run(command, cwd=page.parent, check=True, capture_output=True)
    assert read(page.with_suffix(f".{suffix}")) == paragraphs
