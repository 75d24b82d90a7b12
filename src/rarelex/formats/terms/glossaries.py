"""Glossaries for review and for other tools, each within what its format can hold."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from rarelex.core import Entry, RarelexError, warn
from rarelex.formats.limits import MAX_WORD, MB, in_units
from rarelex.formats.notes import Notes, quoted
from rarelex.formats.outputs.atomic import atomic_file, check_writable
from rarelex.formats.sources import PathLike
from rarelex.formats.terms.delimited import FORMULA
from rarelex.formats.terms.languages import Languages, check_languages
from rarelex.formats.terms.tbx import as_tbx

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_UPLOAD_LIMIT = 10 * MB


class _Format(NamedTuple):
    """A `service` takes each source once, in a file of about 10 MB at most."""

    suffixes: tuple[str, ...]
    term_bytes: int = MAX_WORD
    service: bool = False
    needs_languages: bool = False


_FORMATS = {
    "xlsx": _Format((".xlsx",)),
    "csv": _Format((".csv",)),
    "tsv": _Format((".tsv", ".txt")),
    "tbx": _Format((".tbx",), needs_languages=True),
    "deepl": _Format((".tsv", ".csv"), 1024, service=True),
    "google": _Format((".tsv", ".csv"), 1024, service=True),
    "amazon": _Format((".csv", ".tsv"), 200, service=True, needs_languages=True),
    "omegat": _Format((".txt", ".tsv")),
}


def check_glossary(path: PathLike, format: str | None = None, languages: Languages | None = None) -> str:
    """Refuse now what `write_glossary` would refuse after the work. Returns the format's name."""
    suffix = Path(path).suffix.lower()
    owner = next((name for name, known in _FORMATS.items() if suffix in known.suffixes), None)
    name = format.lower() if format else owner
    if name not in _FORMATS:
        found = f"There is no format {format!r}" if format else f"The extension of {path} names no format"
        raise RarelexError(f"{found}. Choose with --format: {', '.join(_FORMATS)}.")
    suffixes = _FORMATS[name].suffixes
    if owner and suffix not in suffixes and not (suffix == ".txt" and _FORMATS[name].service):
        raise RarelexError(
            f"{path} would mislead as the name of a file in {name} format. End it in {suffixes[0]}."
        )
    if languages is not None:
        check_languages(languages)
    elif _FORMATS[name].needs_languages:
        raise RarelexError(
            f"The {name} format names its languages. Give their codes: --languages en de, say."
        )
    check_writable(path)
    return name


def write_glossary(
    entries: Iterable[Entry], path: PathLike, format: str | None = None, languages: Languages | None = None
) -> int:
    """Returns how many entries were written. A warning names those that the format cannot hold."""
    name = check_glossary(path, format, languages)
    notes = Notes(str(path))
    held = list(_held(entries, name, notes))
    with atomic_file(path) as temporary:
        if name == "xlsx":
            from rarelex.formats.terms.sheet import save_sheet

            save_sheet(held, temporary)
        elif name == "tbx":
            temporary.write_bytes(as_tbx(held, languages or ()))
        else:
            temporary.write_bytes(
                _as_text(_rows(held, name, languages or ()), name, temporary.suffix.lower())
            )
        if _FORMATS[name].service and temporary.stat().st_size > _UPLOAD_LIMIT:
            warn(f"{path} is over {in_units(_UPLOAD_LIMIT)}, which {name} may refuse. Split it.")
    notes.report()
    return len(held)


def _held(entries: Iterable[Entry], name: str, notes: Notes) -> Iterator[Entry]:
    limit, seen = _FORMATS[name].term_bytes, set()
    for entry in entries:
        term, translation = entry.term.strip(), entry.translation.strip()
        if not term or not (translation or name == "xlsx"):
            reason = "a side is empty"
        elif _CONTROL.search(term + translation):
            reason = "a term cannot hold a control character"
        elif max(len(term.encode()), len(translation.encode())) > limit:
            reason = f"{name} allows {limit:,} bytes a term"
        elif _FORMATS[name].service and term in seen:
            reason = f"{name} allows one translation a term"
        elif name == "omegat" and term.startswith("#"):
            reason = "OmegaT skips lines that start with #"
        else:
            seen.add(term)
            yield replace(entry, term=term, translation=translation)
            continue
        notes.add(f"left out, as {reason}", f"{quoted(entry.term)} → {quoted(entry.translation)}")


def _rows(entries: Sequence[Entry], name: str, languages: Languages) -> Iterator[Sequence[str]]:
    width = 3 if any(entry.confidence is not None for entry in entries) else 2
    if name == "amazon":
        yield languages
    elif name in ("csv", "tsv"):
        yield ("source", "target", "confidence")[:width]
    for entry in entries:
        pair = entry.term, entry.translation
        confidence = "" if entry.confidence is None else f"{entry.confidence:.2f}"
        if name == "omegat":
            yield *pair, confidence and f"confidence {confidence}"
        elif name == "csv":
            yield (*("'" + term if FORMULA.match(term) else term for term in pair), confidence)[:width]
        else:
            yield (*pair, confidence)[:width] if name == "tsv" else pair


def _as_text(rows: Iterable[Sequence[str]], name: str, suffix: str) -> bytes:
    if (suffix if suffix in (".csv", ".tsv") else _FORMATS[name].suffixes[0]) != ".csv":
        return "".join("\t".join(row) + "\n" for row in rows).encode()
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    # Excel needs the byte-order mark to see UTF-8. A service would take it for part of the first term.
    return text.getvalue().encode("utf-8-sig" if name == "csv" else "utf-8")
