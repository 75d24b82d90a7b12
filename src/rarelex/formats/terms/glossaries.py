"""Glossaries for review and for other tools, each within what its format can hold."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from rarelex.core import Entry, RarelexError, warn
from rarelex.core.verdicts import SOURCE, TARGET
from rarelex.formats.limits import MB, in_units
from rarelex.formats.notes import Notes, quoted
from rarelex.formats.outputs.atomic import check_writable, write_file
from rarelex.formats.sources import PathLike
from rarelex.formats.terms.glossary_formats import FORMATS, format_of
from rarelex.formats.terms.glossary_tables import CONTROL, as_table
from rarelex.formats.terms.languages import Languages, check_languages
from rarelex.formats.terms.sheet import offered_sheet
from rarelex.formats.terms.table import MAX_TERM
from rarelex.formats.terms.tbx_writer import as_tbx
from rarelex.formats.terms.term_entry import TermEntry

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
        content, written = as_table(held, name, languages, Path(path).suffix.lower(), notes)
    write_file(path, content)
    if FORMATS[name].service and len(content) > _UPLOAD_LIMIT:
        warn(f"{path} is over {in_units(_UPLOAD_LIMIT)}, which {name} may refuse. Split it.")
    notes.report()
    return written


def _fault(text: str, name: str) -> str:
    if CONTROL.search(text):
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
