"""The rows of a glossary's table as concepts."""

from collections.abc import Iterable
from itertools import groupby, pairwise

from rarelex.core.verdicts import Detail
from rarelex.formats.notes import Notes
from rarelex.formats.terms.cells import alternatives, bare, has_annotations
from rarelex.formats.terms.columns import unclear
from rarelex.formats.terms.concepts import Concept, Listing, Term
from rarelex.formats.terms.fields import lists_terms, meaning, status_named
from rarelex.formats.terms.languages import Languages, choose_sides, tag_of
from rarelex.formats.terms.layouts import Layout
from rarelex.formats.terms.selection import entry_rows, in_direction, likely
from rarelex.formats.terms.table import SAMPLE, Row, Table

_KINDS = {"": "XLSX", "\t": "TSV", " ": "plain text", "\n": "plain text"}


def read_rows(table: Table, layout: Layout, languages: Languages | None, notes: Notes) -> Listing:
    rows = entry_rows(table, layout, notes)
    if len(layout.tags) == 2:
        rows, layout = in_direction(table, rows, layout, languages, notes)
    elif not layout.header:
        rows = likely(table, rows, notes)
    if is_annotated := any(has_annotations(row.cell(c)) for row in rows[:SAMPLE] for c in layout.terms):
        rows = [row for row in rows if not row.cells[0].startswith("# ")]
    lists = _side_by_side(table, layout)
    concepts: Iterable[Concept] = (
        _described(row, own, _terms(table, row, own, is_annotated, notes), table.place(row))
        for own in lists
        for row in rows
        if len(lists) == 1 or any(map(row.cell, own.terms))
    )
    sides, names = layout.sides, [field.name for field in layout.fields.values()]
    if len(layout.tags) == 1:
        concepts = _joined(concepts)
        sides = choose_sides(table.name, [tag for concept in concepts for tag, _ in concept.terms], languages)
    elif "CID" in names:  # Phrase puts a concept's synonyms on rows of their own.
        concepts = _joined(concepts)
    kind = "Markdown" if table.headed else _KINDS.get(table.separator, "CSV")
    is_termbase = any(meaning(name) not in ("", "concept") for name in names)
    return Listing(f"{kind} glossary", concepts, sides, is_termbase, layout.uses())


def _side_by_side(table: Table, layout: Layout) -> list[Layout]:
    """Where the two sides come again after an empty column, each list has its part of the layout."""
    paired = [c for c in sorted(layout.terms) if layout.terms[c] in layout.sides[0] | layout.sides[1]]
    runs = [list(run) for _, run in groupby(paired, layout.terms.__getitem__)]
    if not layout.header or len(runs) < 3 or len({layout.terms[column] for column in paired}) > 2:
        return [layout]
    if len(runs) % 2 and "" in layout.header.cells[paired[0] : paired[-1]]:
        raise unclear(table, layout.header, "of the lists side by side, one lacks a side")
    if len(runs) == 3:
        return [layout]
    starts = [0]
    for before, after in zip(runs[1::2], runs[2::2], strict=False):
        if "" not in layout.header.cells[before[-1] : after[0]]:
            raise unclear(table, layout.header, "the two sides come twice, as synonyms or as a second list")
        starts.append(layout.header.cells.index("", before[-1]))
    return [
        layout._replace(
            terms={column: key for column, key in layout.terms.items() if start <= column < stop},
            fields={column: field for column, field in layout.fields.items() if start <= column < stop},
        )
        for start, stop in pairwise([*starts, table.width])
    ]


def _terms(table: Table, row: Row, layout: Layout, is_annotated: bool, notes: Notes) -> dict[int, list[Term]]:
    held = {}
    for column, key in layout.terms.items():
        language = tag_of(row.cell(layout.tags[0])) if len(layout.tags) == 1 else key
        for cell in table.terms(row, [column], notes) if language else ():
            if is_annotated:
                words = bare(cell)
            elif table.separator == " " or len(layout.tags) == 1 or cell.isalpha():
                words = [cell]
            else:
                other_side = layout.sides[key in layout.sides[0]]
                beside = "".join(row.cell(c) for c, own in layout.terms.items() if own in other_side)
                words = alternatives(cell, beside)
            held[column] = [(language, word) for word in words]
    return held


def _described(row: Row, layout: Layout, held: dict[int, list[Term]], place: str) -> Concept:
    terms = [term for own in held.values() for term in own]
    details: list[Detail] = []
    identity = ""
    for column, (name, language, owner) in layout.fields.items():
        if not (value := row.cell(column)):
            continue
        if meaning(name) == "concept" and not language:
            identity = identity or value
        elif lists_terms(name, value):
            barred = [(language or min(layout.sides[1]), word) for word in alternatives(value, "/")]
            details += (Detail("status", str(status_named(name)), *term) for term in barred)
            terms += barred
        elif owner is None:
            details.append(Detail(name, value, language))
        else:
            details += (Detail(name, value, *term) for term in held.get(owner, ()))
    return Concept(place, terms, details, identity)


def _joined(rows: Iterable[Concept]) -> list[Concept]:
    """Rows with one id are one concept, and what a row says is said of its own terms."""
    concepts: dict[str, tuple[str, list[Term], list[Detail]]] = {}
    for row in rows:
        _, terms, details = concepts.setdefault(row.id or row.place, (row.place, [], []))
        terms += row.terms
        details += (
            Detail(detail.name, detail.value, language, text)
            for detail in row.details
            for language, text in row.terms
            if detail.language in ("", language) and detail.term in ("", text)
        )
    return [Concept(*parts, identity) for identity, parts in concepts.items()]
