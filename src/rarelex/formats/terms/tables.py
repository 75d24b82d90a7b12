"""From a file to its tables: worksheets, the tables of a Markdown page, or delimited text."""

import re
from importlib import import_module

from markdown_it import MarkdownIt
from markdown_it.token import Token

from rarelex.core import RarelexError
from rarelex.formats.decoding import whole_text
from rarelex.formats.kinds import OFFICE
from rarelex.formats.limits import MAX_COLUMNS, MB, in_units
from rarelex.formats.sources import PathLike, Source, open_source
from rarelex.formats.terms.delimited import read_delimited
from rarelex.formats.terms.table import Row, Table, tidy

MAX_MARKDOWN = 1 * MB
_MARKDOWN_RULE = re.compile(r"^ {0,3}\|? *:?-{2,}:? *\| *:?-{2,}[-:| ]*$", re.MULTILINE)


def read_tables(path: PathLike, encoding: str | None = None, wanted: str = "a review sheet") -> list[Table]:
    with open_source(path) as source:
        return tables_of(source, text_of(source, encoding, wanted), "\t,;|", wanted)


def text_of(source: Source, encoding: str | None, wanted: str) -> str:
    """Empty for a workbook."""
    if source.kind is OFFICE:
        return ""
    if not _is_markdown(source):  # Which may well start with HTML.
        source.refuse_other_kinds(wanted)
    return whole_text(source, encoding)


def tables_of(source: Source, text: str, separators: str, wanted: str) -> list[Table]:
    if source.kind is OFFICE:
        # openpyxl takes longer to load than a list of words takes to translate.
        tables: list[Table] = import_module("rarelex.formats.terms.workbook").read_workbook(source)
    else:
        is_markdown = _is_markdown(source) or has_markdown_table(text)
        tables = _read_markdown(source.name, text) if is_markdown else []
        tables = tables or [read_delimited(source.name, text, source.suffix == ".csv", separators)]
    if not any(table.rows for table in tables):
        raise RarelexError(f"{source.name} is empty, but {wanted} is expected.")
    return tables


def has_markdown_table(text: str) -> bool:
    """Whether one starts near the top."""
    return _MARKDOWN_RULE.search(text, 0, 10_000) is not None


def _is_markdown(source: Source) -> bool:
    return source.suffix in (".md", ".markdown")


def _read_markdown(name: str, text: str) -> list[Table]:
    if len(text) > MAX_MARKDOWN:
        raise RarelexError(
            f"{name} is over {in_units(MAX_MARKDOWN)}, the limit for Markdown. Save it as TSV."
        )
    tables: list[Table] = []
    tokens = MarkdownIt().enable("table").parse(text)
    for index, token in enumerate(tokens):
        line = token.map[0] + 1 if token.map else 0
        if token.type == "table_open":
            tables.append(Table(f"{name}, table {len(tables) + 1}", [], "|", headed=True))
        elif token.type == "tr_open":
            tables[-1].rows.append(Row(line, []))
        elif token.type in ("th_open", "td_open") and len(cells := tables[-1].rows[-1].cells) < MAX_COLUMNS:
            cells.append(tidy("".join(map(_shown, tokens[index + 1].children or ()))))
    return [table._replace(rows=table.rows[:1] + [r for r in table.rows[1:] if r.filled]) for table in tables]


def _shown(token: Token) -> str:
    """A cell lists several translations with <br> between them."""
    if token.type == "html_inline":
        return "; " if token.content.lower().startswith("<br") else ""
    return token.content if token.type in ("text", "code_inline") else ""
