"""Which kind of input a file is, where the user has not said. Only its first bytes are read."""

import re
from typing import Literal

from rarelex.formats.bilingual.files import is_bilingual
from rarelex.formats.decoding import marked_encoding
from rarelex.formats.kinds import OFFICE, PICKLE
from rarelex.formats.sources import PathLike, Source, open_sources
from rarelex.formats.terms.labels import read_label
from rarelex.formats.terms.tables import has_markdown_table
from rarelex.formats.terms.termbases import termbase_kind
from rarelex.formats.texts.subtitles import subtitle_format
from rarelex.formats.vectors.fasttext_header import is_fasttext

InputKind = Literal["dictionary", "words", "vectors", "text"]

_BY_SUFFIX: dict[str, InputKind] = {
    **dict.fromkeys((".vec", ".bin", ".ftz", ".npy", ".tar", ".tgz"), "vectors"),
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods"), "dictionary"),
}
_HEADER = re.compile(r"\d+[ \t]+\d+\s*")
_VECTOR = re.compile(r'([ \t,;"]{1,3}-?\d+\.\d+(e[-+]?\d+)?){3}', re.IGNORECASE)
# A tab; punctuation with no space after it, as prose would have; or the marks of Ding and CC-CEDICT.
_BETWEEN_SIDES = re.compile(r'\t|[^\d\s][,;|]["\w]|[,;|]"?[^\W\d]| :: |\] /')
_BETWEEN_CELLS = re.compile("[\t,;|]")
_STOPS = (".", "!", "?", "。", "।")
_LONGEST_ENTRY = 50
_MOST = 0.9


def input_kind(path: PathLike) -> InputKind:
    with open_sources(path) as sources:
        source = next(sources, None)
        # An archive of several files counts as a folder.
        return "text" if source is None or next(sources, None) else _kind(source)


def _kind(source: Source) -> InputKind:
    if is_bilingual(source):
        return "text"
    if termbase_kind(source) or (source.kind is OFFICE and b"xl/" in source.head):
        return "dictionary"
    if is_fasttext(source) or source.kind is PICKLE:
        return "vectors"
    if source.suffix in _BY_SUFFIX:
        return _BY_SUFFIX[source.suffix]
    head = source.head.decode(marked_encoding(source) or "utf-8", errors="replace")
    head = "\n".join(line.strip(" ") for line in head.splitlines())
    if source.suffix in (".md", ".markdown"):
        return "dictionary" if _has_table_of_terms(head) else "text"
    return "text" if source.kind or subtitle_format(source) else _by_lines(head, source.suffix)


def _by_lines(head: str, suffix: str) -> InputKind:
    lines = [line for line in head.splitlines() if line.strip() and not line.startswith("# ")]
    if not lines:
        return "text"
    if _HEADER.fullmatch(lines[0]) or any(_VECTOR.search(line[:300]) for line in lines[:5]):
        return "vectors"
    is_table = suffix in (".csv", ".tsv")
    between = _BETWEEN_CELLS if is_table else _BETWEEN_SIDES
    if 2 * sum(between.search(line) is not None for line in lines) > len(lines):
        return "dictionary"
    if _has_table_of_terms(head):
        return "dictionary"
    is_short = sum(len(line.encode()) <= _LONGEST_ENTRY for line in lines) > _MOST * len(lines)
    if is_short and sum(line.rstrip().endswith(_STOPS) for line in lines) <= (1 - _MOST) * len(lines):
        return "dictionary" if sum(" " in line for line in lines) > _MOST * len(lines) else "words"
    return "words" if is_table else "text"


def _has_table_of_terms(head: str) -> bool:
    """Most tables in Markdown belong to a text."""
    headers = (line.split("|") for line in head.splitlines() if "|" in line)
    return has_markdown_table(head) and any(
        sum(read_label(c).heads_terms for c in row) > 1 for row in headers
    )
