import gzip
import lzma
import random
import textwrap
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rarelex.core import RarelexError, RarelexWarning
from rarelex.formats.limits import MAX_PARAGRAPH
from rarelex.formats.texts.files import read_paragraphs

SENTENCE = "the printer Tür opens when a sheet jams inside its lower tray and Lüfter spins slowly"
WORDS = SENTENCE.split()
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256))


def prose(count, stop=".", sentences=(2, 6)):
    draw = random.Random(0)

    def sentence():
        return "Then " + " ".join(draw.choices(WORDS, k=draw.randint(4, 16))) + stop

    return [" ".join(sentence() for _ in range(draw.randint(*sentences))) for _ in range(count)]


def read(path, **options):
    return list(read_paragraphs(path, **options))


@pytest.mark.parametrize("width", [40, 72, 120])
@pytest.mark.parametrize("indent", ["", "    "])
@pytest.mark.parametrize("count", [1, 50])
def test_wrapped_lines_are_rejoined(file, width, indent, count):
    paragraphs = prose(count, sentences=(5, 8))
    text = "\n\n".join(textwrap.indent(textwrap.fill(paragraph, width), indent) for paragraph in paragraphs)
    assert read(file("t.txt", text.replace("\n", "\r\n"))) == paragraphs


@pytest.mark.parametrize("stop", [".", ""])
@pytest.mark.parametrize("sentences", [(1, 1), (1, 6)])
@pytest.mark.parametrize("case", [str, str.lower])
def test_a_sentence_or_a_paragraph_a_line_stays_apart(file, stop, sentences, case):
    lines = [case(line) for line in prose(300, stop, sentences)] + ["one stop."]
    assert read(file("t.txt", "\n".join(lines))) == lines


def test_headings_lists_and_hyphens_in_wrapped_text(file):
    text = """Clearing a jam
Open the lower tray of the printer and pull the jammed
sheet out slowly, since the toner on it is not yet well-
fixed. Close the tray again and wait for the whole prin-
ter to warm up, which takes about half a minute or so:
- the green light
- the quiet fan
"""
    assert read(file("t.txt", text)) == [
        "Clearing a jam",
        "Open the lower tray of the printer and pull the jammed sheet out slowly, since the toner on it "
        "is not yet well-fixed. Close the tray again and wait for the whole printer to warm up, which "
        "takes about half a minute or so:",
        "- the green light",
        "- the quiet fan",
    ]


def test_wrapped_prose_among_long_lists_is_rejoined(file):
    (paragraph,) = prose(1, sentences=(6, 6))
    items = [f"Part {number}" for number in range(90)]
    assert read(file("t.txt", "\n".join([*items, "", textwrap.fill(paragraph)]))) == [*items, paragraph]


def test_one_huge_line_is_streamed_and_cut_between_sentences(file):
    block = "".join(f"Then {'long' * number} ends. " for number in range(1, 200))
    path = file("t.txt", block * 200)
    tracemalloc.start()
    length = 0
    for piece in read_paragraphs(path):
        assert piece.startswith("Then") and piece.endswith(".") and len(piece) <= MAX_PARAGRAPH
        length += len(piece) + 1
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert length == len(block) * 200
    assert peak < length * 0.7


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*WORDS, ".", "\n", "\n\n", "\r", "\t", "x" * 15_000]), min_size=1))
def test_no_letter_is_lost(tmp_path_factory, parts):
    text = "start " + " ".join(parts)
    path = tmp_path_factory.getbasetemp() / "letters.txt"
    path.write_bytes(text.encode())
    assert " ".join(read(path)).split() == text.split()


def test_a_folder_gives_its_text_and_counts_the_rest(file, archive):
    folder = file("docs/a.txt", "One.").parent
    file("docs/b/c.txt.gz", gzip.compress(b"Two."))
    file("docs/b/d.html.xz", lzma.compress(b"<p>Three.</p>"))
    archive("docs/e.zip", {"1.txt": "Four.", "2.md": "*Five.*", "3.png": PNG})
    file("docs/f", "Six é.".encode("utf-16"))
    for name in (".DS_Store", ".git/HEAD", "~$lock.docx"):
        file(f"docs/{name}", "hidden")
    file("docs/logo.svg", "<svg/>")
    file("docs/manual.rtf", r"{\rtf1 text}")
    (folder / "loop").symlink_to(folder)
    with pytest.warns(RarelexWarning) as caught:
        assert read(folder) == ["One.", "Two.", "Three.", "Four.", "Five.", "Six é."]
    (message,) = (str(warning.message) for warning in caught)
    for part in ("3 skipped as hidden", "2 skipped as not text (3.png, logo.svg)", "soffice", "manual.rtf"):
        assert part in message


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("renamed.txt", "%PDF-1.4 text", "damaged PDF"),
        ("t.pdf", "<!DOCTYPE html><p>Not found", "not what its name says, but an HTML"),
        ("t.rtf", r"{\rtf1 text}", "RTF.*soffice"),
        ("t.doc", b"\xd0\xcf\x11\xe0 text", "Office.*soffice"),
        ("t.tex", r"\section{Text}", "pandoc"),
        ("t.png", PNG, "not text"),
        ("t.npy", b"\x93NUMPY" + b"\xbf" * 500, "a NumPy array"),
        ("t.txt", "\n \n", "it is empty"),
        ("t.txt", "Hello there".encode("utf-16-le"), "utf-16-le"),
        ("t.txt", "One\nTür".encode("cp1252"), "line 2: not utf-8.*--encoding"),
    ],
)
def test_what_cannot_be_read_is_named(file, name, content, message):
    with pytest.raises(RarelexError, match=message):
        read(file(name, content))


def test_utf_8_files_beside_those_of_a_code_page_are_named(file):
    folder = file("docs/old.txt", "Die Tür".encode("cp1252")).parent
    file("docs/new.txt", "Plain.\n" * 50_000 + "Der Lüfter")
    file("docs/page.html", '<meta charset="iso-8859-1"><p>Größe')
    with pytest.warns(RarelexWarning, match=r"2 read as UTF-8, since cp1252 .*\(new.txt, page.html\)"):
        assert read(folder, encoding="cp1252")[-3:] == ["Der Lüfter", "Die Tür", "Größe"]


@pytest.mark.parametrize(
    ("label", "encoding", "text"),
    [
        ("iso-8859-1", "cp1252", "„cœur“ €"),
        ("us-ascii", "cp1252", "„cœur“ €"),
        ("iso-8859-9", "cp1254", "“ağaç”"),
        ("x-sjis", "cp932", "①の表"),
        ("gb2312", "gb18030", "表格镕𠀀"),
        ("ks_c_5601-1987", "cp949", "똠방각하"),
        ("windows-874", "cp874", "ตาราง"),
        ("utf-16", "utf-8", "Tür"),
        ("no-such-label", "utf-8", "Tür"),
    ],
)
def test_html_labels_mean_what_they_do_in_browsers(file, label, encoding, text):
    assert read(file("t.html", f'<meta charset="{label}"><p>{text}'.encode(encoding))) == [text]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le"])
def test_a_named_encoding(file, encoding):
    assert read(file("t.txt", "Die Tür".encode(encoding)), encoding=encoding) == ["Die Tür"]


@pytest.mark.parametrize("name", ["t.html", "no extension"])
def test_html(file, name):
    page = """<!DOCTYPE html><meta charset="windows-1252"><title>Doors</title><style>p {}</style>
    <script>let a = "<p>";</script><nav><a href="/">Home</a></nav><!-- note -->
    <p>Die T<b>ü</b>r &amp; das
    Schar&shy;nier<br>klemmen<p>Next<pre>code();</pre><table><tr><td>left<td>right</table>"""
    expected = ["Doors", "Die Tür & das Scharnier", "klemmen", "Next", "left", "right"]
    assert read(file(name, page.encode("cp1252"))) == expected


def test_markdown(file):
    text = "---\ntitle: x\n---\n# Doors\n\nThe **door**\nis [open](a.html).\n\n"
    text += "```\ncode()\n```\n\na|b\n-|-\nc|d\n"
    assert read(file("t.md", text)) == ["Doors", "The door is open.", "a", "b", "c", "d"]


def test_docx(archive):
    body = """<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>
    <w:p><w:r><w:t>Die T</w:t></w:r><w:r><w:rPr><w:b/></w:rPr><w:t>ür</w:t></w:r>
      <w:del><w:r><w:delText> klemmt</w:delText></w:r></w:del><w:ins><w:r><w:t> geht</w:t></w:r></w:ins></w:p>
    <w:tbl><w:tr><w:tc><w:p><w:r><w:t>a &lt;b&gt;</w:t></w:r></w:p></w:tc></w:tr></w:tbl>
    </w:body></w:document>"""
    types = '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>'
    assert read(archive("t.docx", {"[Content_Types].xml": types, "word/document.xml": body})) == [
        "Die Tür geht",
        "a <b>",
    ]
    with pytest.raises(RarelexError, match="damaged, or is not a DOCX"):
        read(archive("t.docx", {"[Content_Types].xml": types, "word/document.xml": body[:-9]}))
