"""From bytes to text. Nothing is guessed."""

import codecs
import io
from collections.abc import Iterator

from rarelex.core import RarelexError
from rarelex.formats.sources import Source

_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def marked_encoding(source: Source) -> str | None:
    return next((name for mark, name in _BYTE_ORDER_MARKS.items() if source.head.startswith(mark)), None)


def decode(source: Source, blocks: Iterator[bytes], encoding: str | None) -> Iterator[str]:
    """A byte-order mark decides; otherwise `encoding` or UTF-8. Every line end becomes a line feed."""
    encoding = marked_encoding(source) or encoding or "utf-8"
    try:
        "a".encode(encoding)  # Unlike codecs.lookup, this refuses codecs such as "hex".
    except (LookupError, ValueError):
        raise RarelexError(f"{source.name}: {encoding!r} is not an encoding, such as cp1252.") from None
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)
    line = 1
    try:
        for block in blocks:
            yield (text := decoder.decode(block))
            line += text.count("\n")
        yield decoder.decode(b"", final=True)
    except UnicodeError as error:
        line += error.object.count(b"\n", 0, error.start) if isinstance(error, UnicodeDecodeError) else 0
        raise RarelexError(
            f"{source.name}, line {line}: not {encoding} text. Save it as UTF-8, or name its encoding: "
            "--encoding cp1252, say, for Windows in Western Europe."
        ) from None


def whole_text(source: Source, encoding: str | None) -> str:
    text = "".join(decode(source, iter([source.whole()]), encoding))
    if "\0" in text:
        raise RarelexError(
            f"{source.name} holds zero bytes, so it is damaged or not text. "
            "If it is UTF-16 with no byte-order mark, pass --encoding utf-16-le."
        )
    return text
