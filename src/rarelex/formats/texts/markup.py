"""The text of HTML, Markdown and DOCX. Libraries turn the last two into the first."""

import re
from collections.abc import Iterator
from itertools import accumulate

import mammoth
from markdown_it import MarkdownIt
from selectolax.lexbor import LexborHTMLParser

from rarelex.core import RarelexError
from rarelex.formats.decoding import declared_encoding, whole_text
from rarelex.formats.limits import MAX_NESTING
from rarelex.formats.notes import Notes
from rarelex.formats.office import open_office
from rarelex.formats.sources import Source
from rarelex.formats.texts.paragraphs import bounded

_NOT_PROSE = (
    "script, style, template, noscript, svg, math, pre, rt, nav, a[href^='#footnote-'], a[href^='#endnote-']"
)
_BLOCKS = (
    "address, article, aside, blockquote, br, button, caption, dd, details, div, dl, dt, figcaption, figure, "
    "footer, form, h1, h2, h3, h4, h5, h6, header, hr, legend, li, main, ol, option, p, section, summary, "
    "table, td, th, title, ul"
)
# Less the elements that are often left open, or empty.
_NESTING_TAG = re.compile(
    r"<(/?)(?!(?:a|area|br|col|d[dt]|hr|img|input|li|link|meta|option|p|t[dhr]|wbr)\b)[a-z][^<>]*+(?<!/)>",
    re.IGNORECASE,
)
BREAK = "\u2029"
# XHTML may close these at once. HTML's rules would take the rest of the page for their contents.
_SELF_CLOSED = re.compile(r"<(?:title|script|style|textarea|iframe|nav|pre)\b[^<>]*/>", re.IGNORECASE)
_FRONT_MATTER = re.compile(r"\A\s*(---|\+\+\+) *\n\w+ ?[:=].*?\n\1 *\n", re.DOTALL)


def read_html(source: Source, encoding: str | None, notes: Notes, part: str = "html") -> Iterator[str]:
    html = whole_text(source, declared_encoding(source) or encoding, notes)
    return _paragraphs(source.name, _SELF_CLOSED.sub("", html), part)


def read_markdown(source: Source, encoding: str | None, notes: Notes) -> Iterator[str]:
    renderer = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    return _paragraphs(
        source.name, renderer.render(_FRONT_MATTER.sub("", whole_text(source, encoding, notes)))
    )


def read_docx(source: Source) -> Iterator[str]:
    with open_office(source, "a DOCX document") as file:
        html = mammoth.convert_to_html(
            file, convert_image=lambda image: [], include_embedded_style_map=False
        ).value
    return _paragraphs(source.name, html)


def _paragraphs(name: str, html: str, part: str = "html") -> Iterator[str]:
    depths = accumulate(-1 if tag[1] else 1 for tag in _NESTING_TAG.finditer(html))
    if any(depth > MAX_NESTING for depth in depths):  # The parser's time grows with its square.
        raise RarelexError(f"{name} nests elements over {MAX_NESTING:,} deep, which is the limit.")
    page = LexborHTMLParser(html)
    for node in reversed(page.css(_NOT_PROSE)):
        node.replace_with(BREAK if node.tag == "pre" else "")
    for node in page.css(_BLOCKS):
        node.insert_before(BREAK)
        node.insert_after(BREAK)
    root = page.css_first(part)
    for paragraph in root.text().split(BREAK) if root else ():
        yield from bounded(paragraph)
