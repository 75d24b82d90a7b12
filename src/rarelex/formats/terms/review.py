"""What a reviewer made of the sheet."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from rarelex.core import Dictionary, RarelexError, Review, Ruling, Verdict, fold
from rarelex.formats.notes import Notes
from rarelex.formats.sources import PathLike
from rarelex.formats.terms import sheet_rows as columns
from rarelex.formats.terms.sheet_checks import check_rows
from rarelex.formats.terms.sheet_rows import SheetRow, sheet_rows
from rarelex.formats.terms.table import Table
from rarelex.formats.terms.tables import read_tables


class Sheet(NamedTuple):
    """`pairs` has every row, with a verdict or without, as it was offered. `is_mined`: most are by `mine`.

    Version 0.1 wrote a review's accepted rows as a sheet with no marks and nothing but the pairs. Such a
    sheet `is_glossary`.
    """

    verdicts: list[Verdict]
    pairs: Dictionary
    is_mined: bool
    is_glossary: bool


def read_sheet(path: PathLike, *, encoding: str | None = None) -> Sheet:
    """As a spreadsheet program saved it: XLSX, CSV or TSV."""
    if (sheet := _find_sheet(read_tables(path, encoding))) is None:
        raise RarelexError(
            f"{path} is not a review sheet: no header has the columns term, translation and accept. "
            "`rarelex mine MODEL --out review.xlsx` writes one."
        )
    return sheet


def _find_sheet(tables: Sequence[Table]) -> Sheet | None:
    """From every table that has the sheet's header."""
    verdicts: list[Verdict] = []
    found: list[list[SheetRow]] = []
    for table in tables:
        notes = Notes(table.name)
        if (rows := sheet_rows(table, notes)) is None:
            continue
        check_rows(table.name, rows)
        for row in _with_copies_as_added(rows):
            verdicts += _verdicts(table.name, row, notes)
        notes.report()
        found.append(rows)
    rows = [row for part in found for row in part]
    pairs = Dictionary.of(
        (row.term, offer) for row in rows if row.term and (offer := row.offered or row.translation)
    )
    is_mined = 2 * sum(row.is_mined and bool(row.offered) for row in rows) > len(rows)
    is_glossary = not verdicts and all(
        row.cells.get(columns.OFFERED) and not row.offered_term and not row.is_mined for row in rows
    )
    return Sheet(verdicts, pairs, is_mined, is_glossary) if found else None


def find_review(tables: Sequence[Table]) -> Review | None:
    """What stands, for a sheet that is given as seeds."""
    if (sheet := _find_sheet(tables)) and sheet.is_glossary:
        return Review.of(Verdict(Ruling.ACCEPTED, *pair) for pair in sheet.pairs)
    return Review.of(sheet.verdicts) if sheet else None


def _with_copies_as_added(rows: Sequence[SheetRow]) -> Iterator[SheetRow]:
    """A row that was copied and given another term does not correct the one that it was copied from."""
    in_place = {row.term for row in rows if row.term == row.offered_term}
    for row in rows:
        if row.term != row.offered_term and row.offered_term in in_place:
            row = row._replace(offered_term="", offered="")
        yield row


def _verdicts(name: str, row: SheetRow, notes: Notes) -> Iterator[Verdict]:
    said = _remarks(row)
    is_typed = row.translation != row.offered
    if row.mark is None and not is_typed and not (said.definition or said.note or said.corrects):
        return
    if not row.term or (row.mark in (Ruling.ACCEPTED, Ruling.FORBIDDEN) and not row.translation):
        notes.add("skipped for lacking a term or its translation", row.place)
    elif row.mark in (Ruling.NOT_A_TERM, Ruling.DO_NOT_TRANSLATE):
        yield replace(said, ruling=row.mark)
    elif row.mark == Ruling.FORBIDDEN and is_typed and row.offered:
        raise RarelexError(
            f"{name}, {row.place} is both corrected and marked forbidden, which could mean either "
            f"translation. Put {row.offered!r} back, and give the other one a new row."
        )
    elif is_typed and (row.offered or row.mark in (None, Ruling.ACCEPTED)):
        yield from (_on(said, Ruling.ACCEPTED, typed, row) for typed in _several(row.translation))
        if row.offered:
            rejection = Verdict(Ruling.REJECTED, row.term) if row.translation else said
            yield _on(rejection, Ruling.REJECTED, row.offered, row)
    elif row.mark and row.translation:
        translations = _several(row.translation) if is_typed else [row.translation]
        yield from (_on(said, row.mark, translation, row) for translation in translations)
    else:
        if said.corrects:
            notes.add("with a corrected term, left undecided for want of a mark", row.place)
        yield said


def _remarks(row: SheetRow) -> Verdict:
    return Verdict(
        Ruling.UNDECIDED,
        row.term,
        definition=row.cells.get(columns.DEFINITION, ""),
        note=row.cells.get(columns.NOTE, ""),
        part_of_speech=row.cells.get(columns.PART_OF_SPEECH, ""),
        source_example=row.cells.get(columns.SOURCE_EXAMPLE, ""),
        corrects=row.offered_term if row.offered_term != row.term else "",
    )


def _on(said: Verdict, ruling: Ruling, translation: str, row: SheetRow) -> Verdict:
    """The target's example goes only with a translation that it shows."""
    example = row.cells.get(columns.TARGET_EXAMPLE, "")
    is_shown = translation == row.offered or fold(translation) in fold(example)
    shown = example if is_shown and ruling == Ruling.ACCEPTED else ""
    return replace(said, ruling=ruling, translation=translation, target_example=shown)


def _several(cell: str) -> list[str]:
    return [part.strip() for part in cell.replace("；", ";").split(";") if part.strip()]
