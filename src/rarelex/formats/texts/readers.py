"""Which reader a document needs, or why it has none."""

import re
from collections.abc import Iterable

from rarelex.formats.decoding import decode, marked_encoding
from rarelex.formats.kinds import FASTTEXT, MARKUP, NUMPY, OFFICE, OPEN_DOCUMENT, PDF, PICKLE, UNREAD
from rarelex.formats.notes import Notes
from rarelex.formats.sources import Source
from rarelex.formats.texts.markup import read_docx, read_html, read_markdown
from rarelex.formats.texts.packages import read_package
from rarelex.formats.texts.paragraphs import split_paragraphs
from rarelex.formats.texts.pdf.layout import read_pdf
from rarelex.formats.texts.slides import read_pptx
from rarelex.formats.texts.subtitles import read_subtitles, subtitle_format

_HTML = (".html", ".htm", ".xhtml")
_WORD = (".docx", ".docm", ".dotx")
_SLIDES = (".pptx", ".pptm")
_PACKAGES = (".odt", ".odp", ".epub")
_MARKDOWN = (".md", ".markdown")
# Text, or partly so, but not prose: read as it is, it would fill the vocabulary with markup.
_ASSETS = (".svg", ".css", ".js", ".map", ".ini", ".yml", ".yaml", ".toml", ".vec")
_IMAGES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".ico", ".tif", ".tiff", ".heic")
_CONVERTIBLE = {
    "Save it as PPTX": (".ppsx", ".potx"),
    "Save it as ODT": (".fodt",),
    "Save it as SRT": (".sub", ".smi", ".ttml", ".dfxp", ".sbv"),
    "Convert it with `pandoc FILE -o FILE.docx`": (".tex", ".ipynb", ".docbook", ".dbk"),
    "Save its text as a plain file": (".xml", ".json", ".jsonl", ".xlsx", ".tbx", ".ods"),
}
_CONTROL = re.compile(rb"[\x00-\x07\x0e-\x19]")


def paragraphs_of(source: Source, encoding: str | None, notes: Notes) -> Iterable[str]:
    kind, suffix = source.kind, source.suffix
    if reason := _reason_to_skip(source, encoding):
        notes.add(f"skipped as {reason}", source.short_name)
        return ()
    if kind is PDF:
        return read_pdf(source, notes)
    if kind is OPEN_DOCUMENT or (kind is OFFICE and suffix in _PACKAGES):
        return read_package(source, notes)
    if kind is OFFICE:
        return read_pptx(source) if suffix in _SLIDES else read_docx(source)
    if subtitle_format(source):
        return read_subtitles(source, encoding, notes)
    if suffix in _MARKDOWN:
        return read_markdown(source, encoding, notes)
    if suffix in _HTML or kind is MARKUP:
        return read_html(source, encoding, notes)
    return split_paragraphs(decode(source, source.blocks(), encoding, notes))


def _reason_to_skip(source: Source, encoding: str | None) -> str | None:
    kind, suffix = source.kind, source.suffix
    if kind is not None and kind in UNREAD:
        return f"{kind.name}. {kind.advice.rstrip('.')}"
    for advice, suffixes in _CONVERTIBLE.items():
        if suffix in suffixes:
            return f"a {suffix} file. {advice}"
    if kind in (FASTTEXT, NUMPY, PICKLE):
        return f"{kind.name}, which is not text"
    if kind in (PDF, OPEN_DOCUMENT):
        return None
    if kind is OFFICE:
        return None if suffix in _WORD + _SLIDES + _PACKAGES else "an Office file not named .docx or .pptx"
    if subtitle_format(source):
        return None
    if suffix in (".pdf", *_WORD, *_SLIDES, *_PACKAGES):
        return f"not what its name says, but {kind.name if kind else 'empty or damaged'}"
    # UTF-16 and UTF-32 are full of the zero bytes that otherwise give a binary file away.
    is_wide = re.search("16|32", marked_encoding(source) or encoding or "")
    is_binary = not is_wide and len(_CONTROL.findall(source.head)) > len(source.head) // 100
    if is_binary and suffix == ".txt":
        return "not text. If it is UTF-16 with no byte-order mark, pass --encoding utf-16-le"
    return "not text" if is_binary or suffix in _ASSETS + _IMAGES else None
