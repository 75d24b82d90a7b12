"""gettext's message catalogues: PO, and MO, which is compiled from it."""

import re
import struct
from collections.abc import Iterator
from pathlib import PurePath

import polib

from rarelex.core import RarelexError
from rarelex.formats.bilingual.units import Unit, tag_of
from rarelex.formats.decoding import whole_text
from rarelex.formats.limits import MAX_CATALOGUE, MAX_MESSAGE, check_expansion
from rarelex.formats.notes import Notes
from rarelex.formats.sources import Source

_CHARSET = re.compile(rb"Content-Type:[^\n]{0,80}?charset=(?!CHARSET)([\w.:-]+)")
# By custom these messages are "translated" by the names of the translators.
_CREDITS = ("translator-credits", "translator_credits", "Your names", "Your emails")


def read_po(source: Source, encoding: str | None, notes: Notes) -> Iterator[Unit]:
    declared = _CHARSET.search(source.head)
    text = whole_text(source, declared[1].decode() if declared else encoding, notes, MAX_CATALOGUE)
    if not text.rstrip().endswith('"') and not text.rstrip().rpartition("\n")[2].startswith("#"):
        raise RarelexError(f"{source.name} does not end with a message, so it is cut short or is not PO.")
    if max(map(len, text.split("msgid"))) > MAX_MESSAGE:  # The time of polib grows with its square.
        raise RarelexError(f"{source.name} has a message of over {MAX_MESSAGE:,} characters, the limit.")
    try:
        # polib takes one line for the name of a file, and ends lines at more characters than gettext does.
        catalogue = polib.pofile(
            re.sub("[\v\f\x1c-\x1e\x85\u2028\u2029]", " ", text) + "\n", encoding="utf-8"
        )
    except OSError as error:
        raise RarelexError(f"{source.name} is not a valid PO file: {error}.") from None
    return _units(source, catalogue)


def read_mo(source: Source, encoding: str | None, notes: Notes) -> Iterator[Unit]:
    content = source.whole(MAX_CATALOGUE)
    declared = _CHARSET.search(content)
    try:
        check_expansion(source.name, len(content), _size_of_strings(content))
        charset = declared[1].decode() if declared else encoding or "utf-8"
        catalogue = polib.mofile(content, encoding=charset)  # type: ignore[call-overload]  # It takes bytes.
    except (OSError, struct.error, UnicodeError, LookupError) as error:
        raise RarelexError(f"{source.name} is damaged, or is not an MO file ({error}).") from None
    return _units(source, catalogue)


def _size_of_strings(content: bytes) -> int:
    """The two tables of an MO file may point past its end, or at one long string a million times."""
    order = "<" if content.startswith(b"\xde") else ">"
    count, *tables = struct.unpack_from(f"{order}3I", content, 8)
    size = 0
    for table in tables:
        for length, start in struct.iter_unpack(f"{order}2I", content[table : table + 8 * count]):
            if start + length > len(content):
                raise OSError("it is cut short")
            size += length
    return size


def _units(source: Source, catalogue: polib.POFile | polib.MOFile) -> Iterator[Unit]:
    folder = PurePath(source.name).parent
    language = catalogue.metadata.get("Language") or (
        folder.parent.name if folder.name == "LC_MESSAGES" else ""
    )
    tags = tag_of(catalogue.metadata.get("X-Source-Language")), tag_of(language)
    for number, entry in enumerate(catalogue, 1):
        if entry.obsolete or entry.msgid in _CREDITS:
            continue
        place, is_fuzzy = f"message {number}", isinstance(entry, polib.POEntry) and entry.fuzzy
        forms = [form for _, form in sorted(entry.msgstr_plural.items())] or [entry.msgstr]
        yield Unit(tags, (entry.msgid, forms[0]), place, is_fuzzy)
        if entry.msgid_plural and len(forms) > 1:
            yield Unit(tags, (entry.msgid_plural, forms[1]), place, is_fuzzy)
