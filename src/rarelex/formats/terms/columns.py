"""Which columns hold the terms: those whose header names a language or a side, or the only two."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rarelex.core import RarelexError
from rarelex.core.verdicts import SOURCE, TARGET
from rarelex.formats.notes import Notes, quoted
from rarelex.formats.terms.concepts import Sides
from rarelex.formats.terms.headers import Header, role_pair
from rarelex.formats.terms.labels import TERM
from rarelex.formats.terms.languages import Languages, choose_sides, primary
from rarelex.formats.terms.table import SAMPLE, Row, Table, is_number

# The source's and the target's column, each by its header or by its number from 1.
Columns = Sequence[str | int]

_OMEGAT = re.compile(r"\.(txt|tab|utf8)(\.\w+)?$", re.IGNORECASE)


class Choice(NamedTuple):
    """`terms` has each term column's language, or SOURCE or TARGET. `sides` are those to be paired."""

    terms: dict[int, str]
    sides: Sides


def by_header(table: Table, header: Header, candidates: list[int], languages: Languages | None) -> Choice:
    """`candidates` are the columns that the header calls terms, and that are not empty."""
    labels = {column: header.labels[column] for column in candidates}
    tags = {column: label.language for column, label in labels.items() if label.language}
    found = set(map(primary, tags.values()))
    if (roles := role_pair(list(labels.values()))) and not (languages and len(found) > 1):
        sides = [[column for column in labels if labels[column].role == role] for role in roles]
        if all(len({labels[column].language for column in side}) == 1 for side in sides):
            return as_sides(header, *(_with_repeats(header, side) for side in sides))
    # One side may have a role but no language, as Lokalise heads its source "term".
    leading = [c for c in labels if c < min(tags, default=0) and labels[c].role in (SOURCE, TERM)]
    if bare := leading or [c for c in labels if c not in tags and labels[c].role not in (SOURCE, TERM)]:
        missing = [code for code in languages or () if primary(code) not in found]
        if twin := _twin(table.rows[header.start :], bare[0], tags):
            tags = {bare[0]: twin} | tags
        elif len(missing) == 1:
            tags[bare[0]] = missing[0]
        elif not languages and len(found) == 1:
            return as_sides(header, *((bare[:1], list(tags)) if leading else (list(tags), bare[:1])))
        elif not languages and found:
            raise unclear(table, header, "the header names more than two sides (--languages chooses two)")
    if len(set(tags.values())) < 2:
        raise unclear(table, header, "the header does not name two languages, or a source and a target")
    return Choice(tags, choose_sides(table.name, list(tags.values()), languages))


def by_request(table: Table, header: Header | None, columns: Columns) -> Choice:
    names = [cell.casefold() for cell in header.cells] if header else []
    sides = [
        [column for column, name in enumerate(names) if name == asked.casefold()]
        or [column for column in range(table.width) if str(column + 1) == asked]
        for asked in (str(asked).strip() for asked in columns)
    ]
    if len(sides) != 2 or not all(sides) or set(sides[0]) & set(sides[1]):
        raise unclear(table, header, f"{' '.join(map(str, columns))!r} does not name two different columns")
    return as_sides(header, *sides)


def by_count(
    table: Table, header: Header | None, rows: list[Row], notes: Notes, tags: Sequence[int] = ()
) -> Choice:
    """Later columns may hold remarks, which are sparse or repeat themselves. Terms do neither."""
    found, sample = [column for column in word_columns(rows) if column not in tags], rows[:SAMPLE]
    variety = [len({row.cell(column) for row in sample} - {""}) / len(sample) for column in found]
    # Where spaces separate them, further cells are the words of phrases, which get an error of their own.
    if len(found) > 2 and table.separator != " " and (max(variety[2:]) > 0.5 or min(variety[:2]) < 0.1):
        if found != [0, 1, 2] or table.separator != "\t" or not _OMEGAT.search(table.name):
            raise unclear(table, header, "more than two columns could hold terms, and no header says which")
        notes.add("column taken for comments, as OmegaT has them: --columns chooses others", "the third")
    return as_sides(None, found[:1], found[1:2])


def as_sides(header: Header | None, sources: Sequence[int], targets: Sequence[int]) -> Choice:
    tags = {column: label.language for column, label in enumerate(header.labels if header else ())}
    source, target = (tags.get(min(side, default=-1), "") for side in (sources, targets))
    source, target = (source or SOURCE, target or TARGET) if source != target else (SOURCE, TARGET)
    return Choice(dict.fromkeys(sources, source) | dict.fromkeys(targets, target), ({source}, {target}))


def word_columns(rows: Sequence[Row]) -> list[int]:
    """The columns that a tenth of the rows fill, less those that only number or score them."""
    cells: dict[int, list[str]] = {}
    for row in rows[:SAMPLE]:
        for column in row.filled:
            cells.setdefault(column, []).append(row.cells[column])
    most = max(map(len, cells.values()), default=0)
    filled = sorted(column for column in cells if 10 * len(cells[column]) >= most)
    return [c for c in filled if 3 * sum(map(is_number, cells[c])) <= 2 * len(cells[c])] or filled


def unclear(table: Table, header: Header | None, cause: str) -> RarelexError:
    cells = header.cells if header else max(table.rows[:SAMPLE], key=lambda row: len(row.filled)).cells
    shown = ", ".join(f"{column} {quoted(cell)}" for column, cell in enumerate(cells[:40], 1) if cell)
    return RarelexError(
        f"{table.name}: {cause}. The columns are {shown}. "
        "Name the source's and the target's, by header or by number, with --columns (of `inspect`, or of "
        "`fit` for the seeds), or save those two columns alone."
    )


def _with_repeats(header: Header, columns: list[int]) -> list[int]:
    """The first column and those like it, such as "Translation 2"; not "Text" beside "Term"."""
    names = [header.cells[column].lower().rstrip(" 0123456789") for column in columns]
    return [column for column, name in zip(columns, names, strict=True) if name == names[0]]


def _twin(rows: list[Row], bare: int, tags: dict[int, str]) -> str:
    """The language of a column that only repeats the bare one."""
    return next((tags[c] for c in tags if all(row.cell(c) in ("", row.cell(bare)) for row in rows)), "")
