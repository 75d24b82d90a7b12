"""Fuzz a reader of documents or bilingual files: any bytes must give clean text or a RarelexError.

    pip install atheris
    python fuzz/texts.py tmx -max_total_time=60

The formats are the keys of SEEDS. Further arguments go to libFuzzer.
"""

import io
import sys
import tempfile
import warnings
import zipfile
from contextlib import suppress
from pathlib import Path

import atheris
import polib
import pptx

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from made_up_documents import drawn, epub, odt, pdf, zipped

with atheris.instrument_imports(include=["rarelex", "pysubs2"]):
    from rarelex.core import RarelexError, RarelexWarning
    from rarelex.formats.bilingual.units import Bitext
    from rarelex.formats.texts.files import read_texts

PO = r"""msgid ""
msgstr "Language: de\nContent-Type: text/plain; charset=UTF-8\n"

#, fuzzy
msgid "_Open <b>%1$s</b> &amp; {0}"
msgstr "Ö_ffnen (_O) {n, plural, one {# a}}"

msgctxt "c"
msgid "%d file"
msgid_plural "files"
msgstr[0] "Datei"
msgstr[1] "Dateien"
"""
XLIFF = """<xliff srcLang="en" trgLang="de"><file source-language="en" target-language="de">
<unit><segment state="final"><source>a<ph/></source><target>b</target></segment></unit>
<trans-unit><source>a</source><seg-source><mrk mtype="seg" mid="1">a</mrk></seg-source>
<target state="new"><mrk mtype="seg" mid="1">b</mrk></target><seg-defs><seg id="1" conf="Draft"/></seg-defs>
</trans-unit></file></xliff>"""
PAGE = drawn("A line of some length that is bro-", 50, 700) + drawn("ken here.", 50, 688)


def presentation() -> dict[str, bytes]:
    deck = pptx.Presentation()
    deck.slides.add_slide(deck.slide_layouts[1]).shapes.title.text = "Door"
    deck.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


SEEDS = {
    "txt": "Some lines of prose that were wrap-\nped at about thirty columns or\nso. End.\n- a",
    "html": "<meta charset=utf-8><p>a<b>b</b><pre><nav>c</nav></pre>&amp;",
    "md": "---\na: b\n---\n# A\n\n*b* [c](d)",
    "srt": "1\n00:00:01,000 --> 00:00:02,000\n- <i>A</i> b-\nc.\n",
    "vtt": "WEBVTT\n\nNOTE a\n\n00:01.000 --> 00:02.000\n<v A>b &amp; <00:01.500>c\n",
    "ass": "[Script Info]\n[Events]\nDialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,{\\i1}a\\Nb\n",
    "tmx": '<?xml version="1.0" encoding="UTF-8"?><tmx><header srclang="en"/><body><tu><tuv xml:lang="en">'
    '<seg>a<bpt>b</bpt></seg></tuv><tuv xml:lang="de"><seg>c</seg></tuv></tu></body></tmx>',
    "xlf": XLIFF,
    "po": PO,
    "mo": polib.pofile(PO).to_binary(),
    "pdf": PAGE,
    "odt": "<text:p>a<text:s/><text:note><text:p>b</text:p></text:note></text:p>",
    "epub": epub("<p>a")["OPS/book.opf"],
    "pptx": (DECK := presentation())["ppt/slides/slide1.xml"],
    "docx": '<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>'
    "<w:p><w:r><w:t>a</w:t></w:r></w:p></w:body></w:document>",
}
# A changed byte in a compressed file only breaks its checksum, so these are changed inside, and then packed.
PACKERS = {
    "pdf": lambda part: pdf(part, part),
    "odt": lambda part: zipped(odt(part.decode(errors="replace"))),
    "epub": lambda part: zipped(epub("<p>a") | {"OPS/book.opf": part}),
    "pptx": lambda part: zipped(DECK | {"ppt/slides/slide1.xml": part}, zipfile.ZIP_STORED),
    "docx": lambda part: zipped({"[Content_Types].xml": "<Types/>", "word/document.xml": part}),
}


def check(path: Path) -> None:
    for text in read_texts(path):
        is_bitext = isinstance(text, Bitext)
        for paragraph in [side for pair in text.segments for side in pair] if is_bitext else text.paragraphs:
            assert paragraph and paragraph.encode() and paragraph == " ".join(paragraph.split())


def main(kind: str, *flags: str) -> None:
    warnings.simplefilter("error")
    warnings.simplefilter("ignore", RarelexWarning)

    def try_one(data: bytes) -> None:
        path.write_bytes(PACKERS.get(kind, bytes)(data))
        with suppress(RarelexError):
            check(path)

    with tempfile.TemporaryDirectory() as scratch:
        path, seed = Path(scratch, f"input.{kind}"), SEEDS[kind]
        (seeds := Path(scratch, "seeds")).mkdir()
        (seeds / kind).write_bytes(content := seed.encode() if isinstance(seed, str) else seed)
        try_one(content)
        check(path)  # A seed that is refused would leave most of its reader untried.
        atheris.Setup([sys.argv[0], str(seeds), "-timeout=30", *flags], try_one)
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
