"""The formats in which glossaries are written, and what each can hold."""

from pathlib import Path
from typing import NamedTuple

from rarelex.core import RarelexError
from rarelex.formats.sources import PathLike
from rarelex.formats.terms.table import MAX_TERM


class GlossaryFormat(NamedTuple):
    """A `service` takes each source once, in a file of about 10 MB at most."""

    suffixes: tuple[str, ...]
    term_bytes: int = 4 * MAX_TERM
    service: bool = False
    needs_languages: bool = False


FORMATS = {
    "xlsx": GlossaryFormat((".xlsx",)),
    "csv": GlossaryFormat((".csv",)),
    "tsv": GlossaryFormat((".tsv", ".txt")),
    "tbx": GlossaryFormat((".tbx",), needs_languages=True),
    "deepl": GlossaryFormat((".tsv", ".csv"), 1024, service=True),
    "google": GlossaryFormat((".tsv", ".csv"), 1024, service=True),
    "amazon": GlossaryFormat((".csv", ".tsv"), 200, service=True, needs_languages=True),
    "omegat": GlossaryFormat((".txt", ".tsv")),
}


def format_of(path: PathLike, format: str | None) -> str:
    suffix = Path(path).suffix.lower()
    owner = next((name for name, known in FORMATS.items() if suffix in known.suffixes), None)
    name = format.lower() if format else owner
    if name not in FORMATS:
        found = f"There is no format {format!r}" if format else f"The extension of {path} names no format"
        raise RarelexError(f"{found}. Choose with --format: {', '.join(FORMATS)}.")
    suffixes = FORMATS[name].suffixes
    if name == "google" and suffix not in suffixes:
        raise RarelexError(f"Google tells a glossary's format by its extension. End {path} in .tsv or .csv.")
    if owner and suffix not in suffixes and not (suffix == ".txt" and FORMATS[name].service):
        raise RarelexError(
            f"{path} would mislead as the name of a file in {name} format. End it in {suffixes[0]}."
        )
    return name
