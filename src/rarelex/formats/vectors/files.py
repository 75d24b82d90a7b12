"""Word vectors in and out. A file is read by its content, and written by its extension."""

import codecs
import re
from typing import NamedTuple

from rarelex.core import Embeddings, RarelexError
from rarelex.formats.decoding import marked_encoding
from rarelex.formats.limits import MAX_LINE, check_shape
from rarelex.formats.notes import quoted
from rarelex.formats.outputs import protected
from rarelex.formats.outputs.atomic import atomic_file
from rarelex.formats.sources import COMPRESSORS, PathLike, Source, content_suffix, open_source
from rarelex.formats.vectors import binary, commas, text
from rarelex.formats.vectors.archives import only_member
from rarelex.formats.vectors.fasttext import read_fasttext, write_fasttext
from rarelex.formats.vectors.fasttext_header import is_fasttext
from rarelex.formats.vectors.rows import Rows, collect


class VectorFile(NamedTuple):
    kind: str
    embeddings: Embeddings


def read_vectors(path: PathLike, *, max_words: int | None = None) -> Embeddings:
    """Read word2vec (text or binary), GloVe, fastText or comma-separated vectors, compressed or not."""
    return read_vector_file(path, max_words).embeddings


def read_vector_file(path: PathLike, max_words: int | None = None) -> VectorFile:
    if max_words is not None and max_words < 1:
        raise RarelexError(f"--max-words is {max_words}, but at least 1 is expected.")
    with open_source(path) as outer, only_member(outer) as source:
        rows = read_fasttext(source) if is_fasttext(source) else _read_word2vec(source)
        return VectorFile(rows.kind, collect(source.name, rows, max_words))


def write_vectors(embeddings: Embeddings, path: PathLike) -> None:
    """`.bin` is fastText's format if there are subwords, else word2vec's. Any other extension is text."""
    with (
        atomic_file(path, protected.vectors) as temporary,
        COMPRESSORS.get(temporary.suffix.lower(), open)(temporary, "wb") as file,
    ):
        if content_suffix(path) != ".bin":
            text.write_text(embeddings, file)
        elif embeddings.subwords is None:
            binary.write_binary(embeddings, file)
        else:
            write_fasttext(embeddings, embeddings.subwords, file)


def _read_word2vec(source: Source) -> Rows:
    source.refuse_other_kinds("word vectors")
    if (encoding := marked_encoding(source)) in ("utf-16", "utf-32"):
        raise RarelexError(f"{source.name} is {encoding} text. Save vectors as UTF-8.")
    head = source.stream.read(MAX_LINE).removeprefix(codecs.BOM_UTF8)
    header = re.match(rb"\s*(\d{1,30})[ \t]+(\d{1,30})[ \t\r]*(\n|\Z)", head)
    if b"\r" in head.rstrip() and b"\n" not in head:
        raise RarelexError(
            f"{source.name} ends its lines with carriage returns alone. Save it with line feeds."
        )
    head = head[header.end() :] if header else head
    if commas.count_numbers(head):
        return commas.read_rows(source, head, int(header[1]) if header else None)
    numbers = text.count_numbers(head)
    if not header and not numbers:
        found = f"starts with {quoted(head.lstrip().splitlines()[0])}" if head.strip() else "is empty"
        raise RarelexError(
            f"{source.name} {found}, but word vectors are expected: a word and its numbers on each line. "
            "To train vectors from text, use --text."
        )
    claimed, dimension = (int(header[1]), int(header[2])) if header else (None, numbers)
    check_shape(source.name, claimed or 0, dimension)
    # A plain file's size bounds its rows, so one that is cut short is reported as such, not as too large.
    expected = min(claimed or 0, source.size // (2 * dimension)) if source.is_plain else claimed or 0
    if claimed is not None and numbers < dimension and _is_binary(head, dimension):
        return Rows(
            "word2vec binary", binary.read_batches(source, head, claimed, dimension), dimension, expected
        )
    if numbers > dimension:
        raise RarelexError(f"{source.name}, line 2: {numbers} numbers, but the header says {dimension}.")
    kind = "word2vec text" if header else "GloVe text"
    return Rows(kind, text.read_batches(source, head, claimed, dimension), dimension, expected, "line")


def _is_binary(head: bytes, dimension: int) -> bool:
    """Whether the bytes where the first vector would lie are other than printable text."""
    first = head.partition(b" ")[2][: max(4 * dimension, 1024)]
    return (
        re.search(
            "[\x00-\x08\x0e-\x1f\ufffd]", codecs.getincrementaldecoder("utf-8")("replace").decode(first)
        )
        is not None
    )
