"""Which rows of a glossary's table are entries."""

import math
from collections import Counter

from rarelex.core import RarelexError
from rarelex.formats.notes import Notes, quoted
from rarelex.formats.terms.languages import Languages, primary, tag_of
from rarelex.formats.terms.layouts import Layout
from rarelex.formats.terms.table import Row, Table, is_number

# What GIZA++ and fast_align link a word to when it has no translation.
_NOTHING = ("NULL", "<eps>")
_LIKELY = 0.1


def entry_rows(table: Table, layout: Layout, notes: Notes) -> list[Row]:
    """The rows below the header, once it is clear where each one's translation starts."""
    header = layout.header
    if header and table.separator != " ":
        for row in table.rows[: header.start - 1]:
            if len(row.filled) > 1:
                notes.add("skipped above the header", table.place(row))
    rows = [row for row in table.rows[header.start :] if row.cells != header.cells] if header else table.rows
    if table.separator == " ":
        _refuse_phrases(table, rows, len(header.cells) if header else max(1, *layout.terms) + 1)
    return _with_spaces_as_tabs(table, rows, notes) if table.separator == "\t" else rows


def in_direction(
    table: Table, rows: list[Row], layout: Layout, languages: Languages | None, notes: Notes
) -> tuple[list[Row], Layout]:
    """Where each row names its two languages: the rows of `languages`, or else of the main direction."""
    directions = [tuple(primary(tag_of(row.cell(column))) for column in layout.tags) for row in rows]
    counts = Counter(directions)
    main = max(counts, key=counts.__getitem__, default=())
    wanted = tuple(map(primary, languages)) if languages else main
    chosen = wanted if wanted in counts else wanted[::-1]
    if chosen not in counts or (not languages and 2 * counts[main] <= len(rows)) or len(set(wanted)) < 2:
        found = ", ".join(" to ".join(direction) for direction, _ in counts.most_common(20))
        raise RarelexError(f"{table.name} has rows for {found}. Choose among them with --languages.")
    for row, direction in zip(rows, directions, strict=True):
        if direction != chosen:
            what = f"skipped as not {' to '.join(chosen)}" + ("" if languages else ": --languages chooses")
            notes.add(what, table.place(row), expected=bool(languages))
    terms = {column: chosen[key not in layout.sides[0]] for column, key in layout.terms.items()}
    kept = [row for row, direction in zip(rows, directions, strict=True) if direction == chosen]
    return kept, layout._replace(terms=terms, sides=({wanted[0]}, {wanted[1]}))


def likely(table: Table, rows: list[Row], notes: Notes) -> list[Row]:
    """An aligner's table pairs a word with all that it was ever seen beside, and with nothing."""
    try:
        scores = [float(score) for _, _, score in (row.cells for row in rows)]
    except ValueError:
        return rows
    if max(scores, default=0) <= 0:
        scores = list(map(math.exp, scores))
    is_linked = [not any(word in _NOTHING for word in row.cells) for row in rows]
    if max(scores, default=0) > 1 or (all(is_linked) and min(scores, default=1) >= _LIKELY / 10):
        return rows
    kept = []
    for row, score, has_word in zip(rows, scores, is_linked, strict=True):
        if has_word and score >= _LIKELY:
            kept.append(row)
        else:
            notes.add(f"skipped as links to nothing, or with a probability under {_LIKELY}", table.place(row))
    return kept


def _with_spaces_as_tabs(table: Table, rows: list[Row], notes: Notes) -> list[Row]:
    """Among tabs and single words, `door Tür` is a pair. Among phrases or at the top, it may not be."""
    full = [row for row in rows if len(row.cells) > 1]
    if not full or any(" " in cell for row in full for cell in row.cells):
        return rows
    mended = []
    for row in rows:
        if len(row.cells) == 1 and row.cells[0].count(" ") == 1 and row.number > full[0].number:
            notes.add("split at a space for want of a tab", table.place(row))
            row = Row(row.number, row.cells[0].split())
        mended.append(row)
    return mended


def _refuse_phrases(table: Table, rows: list[Row], columns: int) -> None:
    """Where a space separates the sides, a third field can only be a score that every line has."""
    if all(len(row.cells) == 3 and is_number(row.cells[2]) for row in rows):
        return
    for row in rows:
        if len(row.cells) > columns:
            raise RarelexError(
                f"{table.name}, {table.place(row)}: {quoted(' '.join(row.cells))} has {len(row.cells)} "
                "words, so the translation could start at any. Put a tab between the two sides of every line."
            )
