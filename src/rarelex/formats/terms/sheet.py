"""The workbook that a terminologist reviews."""

from collections.abc import Sequence

from xlsxwriter import Workbook
from xlsxwriter.worksheet import Worksheet

from rarelex.core import Entry, Verdict
from rarelex.formats.terms import sheet_rows as names
from rarelex.formats.terms.sheet_rows import ARROW, MARKS
from rarelex.formats.terms.xlsx_writer import Cell, Heading, as_xlsx

_HEADINGS = (
    Heading(names.TERM, 26),
    Heading(names.TRANSLATION, 30),
    Heading(names.ACCEPT, 18),
    Heading(names.OFFERED, 30, hidden=True),
    Heading("confidence", 13, "0%"),
    Heading("status", 15),
    Heading("alternatives", 36),
    Heading("remark", 36),
    Heading("other forms", 20),
    Heading("source count", 11, "#,##0"),
    Heading("target count", 11, "#,##0"),
    Heading(names.SOURCE_EXAMPLE, 56),
    Heading(names.TARGET_EXAMPLE, 56),
    Heading(names.DEFINITION, 40),
    Heading(names.NOTE, 30),
    Heading(names.PART_OF_SPEECH, 14),
    Heading(names.AS_OFFERED, 48, colour="#767676"),
)
_EVEN_IF_EMPTY = {
    *(names.TERM, names.TRANSLATION, names.ACCEPT, names.OFFERED, names.AS_OFFERED),
    *(names.DEFINITION, names.NOTE, names.PART_OF_SPEECH, "confidence", "alternatives"),
}
# They show how each row will be read. The first that holds counts.
_COLOURS = (
    ('$C2="not a term"', "#E3E3E3"),
    ('OR($C2="forbidden",AND($C2="no",OR($D2="",EXACT($B2,$D2))))', "#F6D9D5"),
    ('OR($C2="do not translate",AND($B2<>"",OR($C2="yes",NOT(EXACT($B2,$D2)))))', "#D5EBD3"),
    ('AND($B2="",$D2<>"")', "#F6D9D5"),
)
_HOW_TO = (
    ("yes", "The translation is right."),
    ("no", "It is wrong, and will not be offered for this term again."),
    ("forbidden", "It is wrong, and the termbase should warn translators against it."),
    ("not a term", "The word needs no entry, whatever its translation."),
    ("do not translate", "The term stays as it is in the other language."),
    ("Not sure", "Leave the row alone. You need not finish the sheet."),
    ("A better translation", "Type it over the one offered. It counts as accepted."),
    ("A second translation", "Put a semicolon between them: Maus; Computermaus."),
    ("A better form of the term", "Type it over the term, and give the row a verdict."),
    ("A missing term", "Add a row at the end, with the term and its translation."),
    ("Definition, note", "Their columns lie to the right of the examples. They go into the termbase."),
    ("Sorting", "Use the arrows in the header, which keep each row together. Never sort some columns alone."),
    (
        "Columns",
        "Move them or add your own, but keep their names, and keep “offered” (hidden) and “as offered”.",
    ),
    (
        "Confidence, counts",
        "The estimated chance that the translation is right, and how often each side occurs.",
    ),
    ("When you are done", "Save the file, and run: rarelex review SHEET --model MODEL"),
)


def offered_sheet(entries: Sequence[Entry]) -> bytes:
    return _sheet(
        [
            {
                **_pair(entry.term, entry.translation, entry.source_example, entry.target_example),
                "confidence": entry.confidence,
                "status": entry.status,
                "alternatives": "; ".join(entry.alternatives),
                "remark": entry.note,
                "other forms": "; ".join(entry.forms),
                "source count": entry.source_count,
                "target count": entry.target_count,
            }
            for entry in entries
        ]
    )


def marked_sheet(verdicts: Sequence[Verdict]) -> bytes:
    """It reads back as these verdicts."""
    return _sheet(
        [
            {
                **_pair(*verdict.pair, verdict.source_example, verdict.target_example),
                names.ACCEPT: MARKS[verdict.ruling],
                names.DEFINITION: verdict.definition,
                names.NOTE: verdict.note,
                names.PART_OF_SPEECH: verdict.part_of_speech,
            }
            for verdict in verdicts
        ]
    )


def _pair(term: str, translation: str, source_example: str, target_example: str) -> dict[str, Cell]:
    return {
        names.TERM: term,
        names.TRANSLATION: translation,
        names.OFFERED: translation,
        names.AS_OFFERED: f"{term}{ARROW} {translation}",
        names.SOURCE_EXAMPLE: source_example,
        names.TARGET_EXAMPLE: target_example,
    }


def _sheet(rows: Sequence[dict[str, Cell]]) -> bytes:
    def finish(workbook: Workbook, sheet: Worksheet) -> None:
        last = max(len(rows), 1)
        sheet.freeze_panes(1, 3)
        choice = {"validate": "list", "source": list(MARKS.values()), "show_error": False}
        sheet.data_validation(1, 2, last + 1000, 2, choice)
        for condition, colour in _COLOURS:
            rule = {"type": "formula", "criteria": f"={condition}", "stop_if_true": True}
            sheet.conditional_format(
                1, 0, last + 1000, 2, rule | {"format": workbook.add_format({"bg_color": colour})}
            )
        _explain(workbook)

    filled = _EVEN_IF_EMPTY | {label for row in rows for label, cell in row.items() if cell not in ("", None)}
    headings = [heading for heading in _HEADINGS if heading.label in filled]
    return as_xlsx("Review", headings, [[row.get(h.label) for h in headings] for row in rows], finish)


def _explain(workbook: Workbook) -> None:
    sheet = workbook.add_worksheet("How to review")
    sheet.hide_gridlines(2)
    sheet.set_default_row(21)
    sheet.set_column(0, 0, 120)
    bold = workbook.add_format({"bold": True})
    sheet.write_string(
        0,
        0,
        "Give each row a verdict in its accept column",
        workbook.add_format({"bold": True, "font_size": 14}),
    )
    for row, (case, advice) in enumerate(_HOW_TO, 2):  # One column, or it would pass for a list of pairs.
        sheet.write_rich_string(row, 0, bold, f"{case}: ", advice)
