"""From bytes to text."""

import codecs
import io
import re
from collections.abc import Iterator

import webencodings

from rarelex.core import RarelexError, warn
from rarelex.formats.limits import MAX_DOCUMENT
from rarelex.formats.notes import Notes
from rarelex.formats.sources import Source

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_DECLARATION = re.compile(rb"""(?i)<(?:meta\s[^<>]*charset|\?xml\s[^<>]*encoding)\s*=\s*["']?\s*([\w:.-]+)""")


def marked_encoding(source: Source) -> str | None:
    return next((name for mark, name in _BYTE_ORDER_MARKS.items() if source.head.startswith(mark)), None)


def declared_encoding(source: Source) -> str | None:
    """What an HTML or XML file says of itself, as browsers take it: "iso-8859-1" means cp1252."""
    label = _DECLARATION.search(source.head)
    if not label or not (known := webencodings.lookup(label[1].decode())):
        return None
    # A label that could be read as ASCII is not in UTF-16, whatever it says.
    meant = {"utf-16le": "utf-8", "utf-16be": "utf-8", "x-user-defined": "cp1252", "gbk": "gb18030"}
    return label[1].decode() if known.name == "replacement" else meant.get(known.name, known.codec_info.name)


def decode(
    source: Source, blocks: Iterator[bytes], encoding: str | None, notes: Notes | None = None
) -> Iterator[str]:
    """A byte-order mark decides; otherwise `encoding` or UTF-8. Every line end becomes a line feed.

    A code page accepts any bytes, so it would garble the UTF-8 files of a mixed folder without a word.
    Those are read as UTF-8, and named.
    """
    encoding = marked_encoding(source) or encoding or "utf-8"
    decoder, line = _decoder(source, encoding), 1
    may_be_utf8 = not codecs.lookup(encoding).name.startswith("utf")
    try:
        for block in blocks:
            if may_be_utf8 and not block.isascii():
                may_be_utf8, block = False, block + next(blocks, b"")
                if _is_utf8(block):
                    _name_misfit(source, encoding, notes)
                    decoder = _decoder(source, encoding := "utf-8")
            yield (text := decoder.decode(block))
            line += text.count("\n")
        yield decoder.decode(b"", final=True)
    except UnicodeError as error:
        line += error.object.count(b"\n", 0, error.start) if isinstance(error, UnicodeDecodeError) else 0
        raise RarelexError(
            f"{source.name}, line {line}: not {encoding} text. Save it as UTF-8, or name its encoding: "
            "--encoding cp1252, say, for Windows in Western Europe."
        ) from None


def whole_text(
    source: Source, encoding: str | None, notes: Notes | None = None, limit: int = MAX_DOCUMENT
) -> str:
    text = "".join(decode(source, source.blocks(limit), encoding, notes))
    if "\0" in text:
        raise RarelexError(
            f"{source.name} holds zero bytes, so it is damaged or not text. "
            "If it is UTF-16 with no byte-order mark, pass --encoding utf-16-le."
        )
    return text


def _decoder(source: Source, encoding: str) -> io.IncrementalNewlineDecoder:
    try:
        "a".encode(encoding)  # Unlike codecs.lookup, this refuses codecs such as "hex".
    except (LookupError, ValueError):
        raise RarelexError(f"{source.name}: {encoding!r} is not an encoding, such as cp1252.") from None
    return io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)


def _is_utf8(block: bytes) -> bool:
    try:
        return not codecs.getincrementaldecoder("utf-8")().decode(block).isascii()
    except UnicodeError:
        return False


def _name_misfit(source: Source, encoding: str, notes: Notes | None) -> None:
    if notes is None:
        warn(f"{source.name} was read as UTF-8, since {encoding} does not fit it.")
    else:
        notes.add(f"read as UTF-8, since {encoding} does not fit", source.short_name)
