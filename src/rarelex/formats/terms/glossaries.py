"""Glossaries for review and for other tools, each within what its format can hold."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from rarelex.core import Entry, RarelexError, warn
from rarelex.core.verdicts import SOURCE, TARGET
from rarelex.formats.limits import MB, in_units
from rarelex.formats.notes import Notes, quoted
from rarelex.formats.outputs.atomic import check_writable, write_file
from rarelex.formats.sources import PathLike
from rarelex.formats.terms.amazon import amazon_codes
from rarelex.formats.terms.delimited import FORMULA
from rarelex.formats.terms.glossary_formats import FORMATS, format_of
from rarelex.formats.terms.glossary_rows import one_row_a_term, pairs, table
from rarelex.formats.terms.languages import Languages, check_languages
from rarelex.formats.terms.sheet import offered_sheet
from rarelex.formats.terms.table import MAX_TERM
from rarelex.formats.terms.tbx_writer import as_tbx
from rarelex.formats.terms.term_entry import TermEntry
from rarelex.formats.terms.xlsx_writer import Heading, as_xlsx

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_UPLOAD_LIMIT = 10 * MB


def check_glossary(path: PathLike, format: str | None = None, languages: Languages | None = None) -> str:
    """Refuse now what `write_glossary` would refuse after the work. Returns the format's name."""
    name = format_of(path, format)
    if languages is not None:
        check_languages(languages)
    elif FORMATS[name].needs_languages:
        raise RarelexError(
            f"The {name} format names its languages. Give their codes: --languages en de, say."
        )
    check_writable(path)
    return name


def sides(name: str, languages: Languages | None) -> Languages:
    """What a glossary of one pair of languages calls them."""
    if languages and FORMATS[name].needs_languages:
        return [code.strip().replace("_", "-") for code in languages]
    return SOURCE, TARGET


def write_glossary(
    entries: Iterable[Entry], path: PathLike, format: str | None = None, languages: Languages | None = None
) -> int:
    """Returns how many entries were written. A warning names those that the format cannot hold."""
    name, notes, held = check_glossary(path, format, languages), Notes(str(path)), []
    for entry in entries:
        pair = entry.term.strip(), entry.translation.strip()
        is_whole = pair[0] and (pair[1] or name == "xlsx")
        if fault := (_fault(pair[0], name) or _fault(pair[1], name) if is_whole else "a side is empty"):
            notes.add(f"left out, as {fault}", f"{quoted(entry.term)} → {quoted(entry.translation)}")
        else:
            held.append(replace(entry, term=pair[0], translation=pair[1]))
    if name != "xlsx":
        named = sides(name, languages)
        return write_entries([TermEntry.offered(entry, named) for entry in held], path, name, named, notes)
    write_file(path, offered_sheet(held))
    notes.report()
    return len(held)


def write_entries(
    entries: Iterable[TermEntry], path: PathLike, name: str, languages: Languages, notes: Notes | None = None
) -> int:
    """The first of `languages` is the source. Returns the number of rows, or of entries in TBX."""
    notes = notes or Notes(str(path))
    held = list(_held(entries, name, notes))
    if name == "tbx":
        if not held:
            raise RarelexError(f"Nothing is left to write to {path}, and TBX must hold an entry. {notes}")
        content, written = as_tbx(held, languages[0]), len(held)
    else:
        header, rows = _rows(held, name, languages, Path(path).suffix.lower(), notes)
        content, written = _as_table(header, rows, name, Path(path).suffix.lower()), len(rows)
    write_file(path, content)
    if FORMATS[name].service and len(content) > _UPLOAD_LIMIT:
        warn(f"{path} is over {in_units(_UPLOAD_LIMIT)}, which {name} may refuse. Split it.")
    notes.report()
    return written


def _fault(text: str, name: str) -> str:
    if _CONTROL.search(text):
        return "a term cannot hold a control character"
    if len(text.encode()) > (limit := FORMATS[name].term_bytes):
        return f"{name} allows {limit:,} bytes a term"
    return f"a term may have {MAX_TERM:,} characters" if len(text) > MAX_TERM else ""


def _held(entries: Iterable[TermEntry], name: str, notes: Notes) -> Iterator[TermEntry]:
    for entry in entries:
        terms = dict(entry.terms)
        for term in entry.terms:
            if fault := _fault(term[1], name):
                notes.add(f"left out, as {fault}", quoted(term[1]))
                del terms[term]
        if terms:
            yield replace(entry, terms=terms)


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


def _as_table(header: Sequence[str], rows: list[list[str]], name: str, suffix: str) -> bytes:
    if name == "xlsx":
        widths = (max(len(label), *(len(row[n]) for row in rows), 10) + 3 for n, label in enumerate(header))
        return as_xlsx(
            "Termbase", [Heading(h, min(w, 56)) for h, w in zip(header, widths, strict=True)], rows
        )
    lines = [[_CONTROL.sub(" ", cell) for cell in line] for line in (header, *rows) if line]
    if (suffix if suffix in (".csv", ".tsv") else FORMATS[name].suffixes[0]) != ".csv":
        return "".join("\t".join(line) + "\n" for line in lines).encode()
    if name == "csv":
        lines = [["'" + cell if FORMULA.match(cell) else cell for cell in line] for line in lines]
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(lines)
    # Excel needs the byte-order mark to see UTF-8. A service would take it for part of the first term.
    return text.getvalue().encode("utf-8-sig" if name == "csv" else "utf-8")
