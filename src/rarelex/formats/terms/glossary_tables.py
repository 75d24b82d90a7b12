"""The glossary formats that are tables, as bytes."""

import csv
import io
import re
from collections.abc import Iterator, Sequence

from rarelex.core import RarelexError
from rarelex.formats.notes import Notes, quoted
from rarelex.formats.terms.amazon import amazon_codes
from rarelex.formats.terms.delimited import FORMULA
from rarelex.formats.terms.glossary_formats import FORMATS
from rarelex.formats.terms.glossary_rows import one_row_a_term, pairs, table
from rarelex.formats.terms.languages import Languages
from rarelex.formats.terms.term_entry import TermEntry
from rarelex.formats.terms.xlsx_writer import Heading, as_xlsx

CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


def as_table(
    entries: Sequence[TermEntry], name: str, languages: Languages, suffix: str, notes: Notes
) -> tuple[bytes, int]:
    """The file, and the number of its rows."""
    header, rows = _rows(entries, name, languages, suffix, notes)
    return _encoded(header, rows, name, suffix), len(rows)


def _rows(
    entries: Sequence[TermEntry], name: str, languages: Languages, suffix: str, notes: Notes
) -> tuple[Sequence[str], list[list[str]]]:
    """The header, which may be empty, and the rows."""
    if name in ("xlsx", "csv", "tsv"):
        header, *rows = table(entries, languages)
        return header, rows
    if len(languages) > 2 and name != "amazon" and (name, suffix) != ("google", ".csv"):
        mend = "End the name in .csv" if name == "google" else "Write a file for each model"
        raise RarelexError(f"This {name} file holds two languages, not {', '.join(languages)}. {mend}.")
    if name == "omegat":
        return (), list(_commented(entries, languages, notes))
    header = amazon_codes(languages) if name == "amazon" else [*languages] * (len(languages) > 2)
    return header, one_row_a_term(entries, languages, name, notes)


def _commented(entries: Sequence[TermEntry], languages: Languages, notes: Notes) -> Iterator[list[str]]:
    for source, target, entry in pairs(entries, languages):
        if source.startswith("#"):
            notes.add("left out, as OmegaT skips lines that start with #", quoted(source))
        else:
            said = (
                d.value if d.name == "note" else f"{d.name} {d.value}" for d in entry.details if not d.term
            )
            yield [source, target, "; ".join(said)]


def _encoded(header: Sequence[str], rows: list[list[str]], name: str, suffix: str) -> bytes:
    if name == "xlsx":
        widths = (max(len(label), *(len(row[n]) for row in rows), 10) + 3 for n, label in enumerate(header))
        return as_xlsx(
            "Termbase", [Heading(h, min(w, 56)) for h, w in zip(header, widths, strict=True)], rows
        )
    lines = [[CONTROL.sub(" ", cell) for cell in line] for line in (header, *rows) if line]
    if (suffix if suffix in (".csv", ".tsv") else FORMATS[name].suffixes[0]) != ".csv":
        return "".join("\t".join(line) + "\n" for line in lines).encode()
    if name == "csv":
        lines = [["'" + cell if FORMULA.match(cell) else cell for cell in line] for line in lines]
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(lines)
    # Excel needs the byte-order mark to see UTF-8. A service would take it for part of the first term.
    return text.getvalue().encode("utf-8-sig" if name == "csv" else "utf-8")
