"""How exactly and how fast documents are read, as Markdown tables. It needs LibreOffice.

    python benchmarks/documents.py scaling --data DIR
    python benchmarks/documents.py pdf --data DIR

`scaling` reads each format at two sizes. `pdf` mines a glossary from the same English and French manual
pages as text and as PDF, set in two columns with running heads. LibreOffice hyphenates them if it has the
patterns (on Debian: hyphen-en-us and hyphen-fr).
"""

import argparse
import lzma
import subprocess
import sys
import tempfile
import warnings
from collections import Counter
from itertools import cycle, islice
from pathlib import Path
from xml.sax.saxutils import escape

import polib
import pptx

import rarelex
from rarelex.formats.texts.files import read_paragraphs

NAMESPACES = {"office": "office", "text": "text", "style": "style", "fo": "xsl-fo-compatible"}
FLAT_ODT = """<?xml version="1.0" encoding="UTF-8"?>
<office:document {namespaces} office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.text">
<office:styles><style:style style:name="P" style:family="paragraph">
  <style:paragraph-properties fo:text-align="justify" fo:margin-bottom="0.2cm"/>
  <style:text-properties fo:font-size="10pt" fo:language="{0}" fo:country="{1}" fo:hyphenate="true"/>
</style:style></office:styles>
<office:automatic-styles><style:page-layout style:name="L">
  <style:page-layout-properties fo:page-width="21cm" fo:page-height="29.7cm" fo:margin="2cm">
  <style:columns fo:column-count="2" fo:column-gap="0.6cm"/></style:page-layout-properties>
</style:page-layout></office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="L">
  <style:header><text:p>Office suite handbook</text:p></style:header>
  <style:footer><text:p>Page <text:page-number/></text:p></style:footer>
</style:master-page></office:master-styles>
<office:body><office:text>{body}</office:text></office:body></office:document>"""
# The CPU seconds and the growth in peak memory of reading one file, on Linux. PDFium's memory is not counted.
MEASURE = """
import os, sys
from rarelex.formats.texts.files import read_paragraphs
def spent():
    (peak,) = (line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM"))
    return sum(os.times()[:4]), int(peak) / 1000
before = spent()
sum(1 for _ in read_paragraphs(sys.argv[1]))
print(*(now - then for now, then in zip(spent(), before)))
"""


def manual(data, language):
    with lzma.open(data / "manuals" / f"{language}.txt.xz", "rt", encoding="utf-8") as file:
        return file.read().splitlines()


def typeset(path, paragraphs, locale="en-US"):
    namespaces = " ".join(
        f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for prefix, name in NAMESPACES.items()
    )
    body = "".join(f'<text:p text:style-name="P">{escape(text)}</text:p>' for text in paragraphs)
    flat = path.with_suffix(".fodt")
    flat.write_text(FLAT_ODT.format(*locale.split("-"), namespaces=namespaces, body=body), encoding="utf-8")
    profile = f"-env:UserInstallation={(path.parent / 'profile').as_uri()}"
    command = ["soffice", profile, "--convert-to", path.suffix[1:], flat]
    subprocess.run(command, cwd=path.parent, check=True, capture_output=True)


def slides(path, paragraphs):
    deck = pptx.Presentation()
    for at in range(0, len(paragraphs), 20):
        deck.slides.add_slide(deck.slide_layouts[1]).placeholders[1].text = "\n".join(
            paragraphs[at : at + 20]
        )
    deck.save(path)


def catalogue(path, paragraphs):
    messages = polib.POFile()
    messages.extend(polib.POEntry(msgid=text, msgstr=text.upper()) for text in paragraphs)
    (messages.save if path.suffix == ".po" else messages.save_as_mofile)(str(path))


def filled(template, outer="{}"):
    def write(path, paragraphs):
        units = (template.format(escape(text), escape(text.upper())) for text in paragraphs)
        path.write_text(outer.format("".join(units)), encoding="utf-8")

    return write


WRITERS = dict.fromkeys(["pdf", "odt", "epub"], typeset) | {
    "pptx": slides,
    "srt": filled("1\n00:00:01,000 --> 00:00:02,000\n{}\n\n"),
    "tmx": filled(
        '<tu><tuv lang="en"><seg>{}</seg></tuv><tuv lang="de"><seg>{}</seg></tuv></tu>', "<tmx>{}</tmx>"
    ),
    "xliff": filled("<trans-unit><source>{}</source><target>{}</target></trans-unit>", "<xliff>{}</xliff>"),
    "po": catalogue,
    "mo": catalogue,
}


def scaling(folder, data, size):
    print(f"| Format | CPU s, {size:,} paragraphs | {10 * size:,} | MB, {size:,} | {10 * size:,} |")
    print("|---" * 5 + "|")
    for suffix, write in WRITERS.items():
        costs = []
        for count in (size, 10 * size):
            write(path := folder / f"{count}.{suffix}", list(islice(cycle(manual(data, "en")), count)))
            costs.append(subprocess.check_output([sys.executable, "-Wignore", "-c", MEASURE, path]).split())
        seconds, megabytes = ([float(cost) for cost in kind] for kind in zip(*costs, strict=True))
        cells = [suffix.upper(), *(f"{s:.2f}" for s in seconds), *(f"{m:.0f}" for m in megabytes)]
        print("|", " | ".join(cells), "|", flush=True)


def pdf(folder, data):
    """The pages are those of the manual that mention one subject, in each language."""
    for locale, subject in (
        ("en-US", ("cell", "table", "sheet")),
        ("fr-FR", ("cellule", "table", "feuille")),
    ):
        language = locale[:2]
        pages = [text for text in manual(data, language) if any(word in text.lower() for word in subject)]
        (folder / f"{language}.txt").write_text("\n".join(pages), encoding="utf-8")
        typeset(folder / f"{language}.pdf", pages, locale)
        texts = [list(read_paragraphs(folder / f"{language}.{suffix}")) for suffix in ("txt", "pdf")]
        words = [" ".join(paragraphs).split() for paragraphs in texts]
        for name, (written, read) in {"paragraphs": texts, "words": words}.items():
            exact = (Counter(written) & Counter(read)).total() / len(written)
            print(f"{language}: {exact:.1%} of {len(written):,} {name} come back exactly")
    glossaries = []
    for suffix in ("txt", "pdf"):
        texts = (folder / f"{language}.{suffix}" for language in ("en", "fr"))
        model = rarelex.fit(*texts, text=True, seeds=data / "manuals" / "en-fr.seeds.tsv")
        glossaries.append(
            {entry.term.lower(): entry.translation.lower() for entry in rarelex.mine(model, top=100)}
        )
    plain, printed = glossaries
    print(f"Of the first 100 terms, {len(plain.keys() & printed.keys())} are shared, ", end="")
    print(f"and {len(plain.items() & printed.items())} have the same translation too.")


parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
parser.add_argument("table", choices=["scaling", "pdf"])
parser.add_argument("--data", type=Path, required=True)
parser.add_argument("--size", type=int, default=3000, help="paragraphs in the smaller document")
arguments = parser.parse_args()
warnings.simplefilter("ignore", rarelex.RarelexWarning)
with tempfile.TemporaryDirectory() as scratch:
    if arguments.table == "scaling":
        scaling(Path(scratch), arguments.data, arguments.size)
    else:
        pdf(Path(scratch), arguments.data)
