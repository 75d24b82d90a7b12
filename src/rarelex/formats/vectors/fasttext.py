"""fastText's model files: settings, a word list, then the input matrix (words, then n-gram buckets).

fastText's vector for a word is the mean of the word's own row and the rows of its n-grams.
"""

import mmap
import shutil
import struct
import tempfile
from collections.abc import Generator, Sequence
from typing import IO

import numpy as np

from rarelex.core import Embeddings, Floats, Ints, RarelexError, Subwords, progress
from rarelex.formats.limits import MAX_WORD
from rarelex.formats.sources import Source
from rarelex.formats.vectors.fasttext_header import (
    HEADER,
    SUPERVISED,
    Header,
    cut_short,
    quantised,
    read_header,
)
from rarelex.formats.vectors.rows import Batch, Rows, spelt_as_one_token

_ENTRY = struct.Struct("<qb")  # After the word and a zero byte: its count, and whether it is a label.
_MATRIX = struct.Struct("<?2q")  # Whether it is quantised, and its shape.
_BLOCK = 1024
_CASE_SAMPLE = 10_000


def read_fasttext(source: Source) -> Rows:
    header = read_header(source)
    content = _map(source)
    try:
        words, counts, start = _read_entries(source.name, content, header)
        matrix, stop = _read_matrix(source.name, content, start, header)
    except struct.error:
        raise cut_short(source.name) from None
    # Classifiers of version 11 store n-gram lengths that they never used.
    has_ngrams = header.buckets and header.longest and (header.version, header.model) != (11, SUPERVISED)
    spelt = b" ".join(words[:_CASE_SAMPLE]).decode(errors="replace")
    cased = spelt != spelt.lower() and not _is_ours(header, content[stop + _MATRIX.size : stop + _BLOCK])
    buckets = matrix[header.words :]
    subwords = Subwords(buckets, header.shortest, header.longest, cased) if has_ngrams else None
    batches = _batches(words, matrix, subwords)
    return Rows("fastText model", batches, header.dimension, len(words), "word", counts, subwords)


def write_fasttext(embeddings: Embeddings, subwords: Subwords, file: IO[bytes]) -> None:
    """The output matrix is zero: the file gives every vector, but is no start for further training."""
    size, dimension = embeddings.vectors.shape
    words = [spelt_as_one_token(word).replace(b"\0", b"") for word in embeddings.vocabulary.words]
    counts = range(size, 0, -1) if embeddings.counts is None else embeddings.counts.tolist()
    header = Header(dimension=dimension, entries=size, words=size, tokens=sum(counts))
    header = header._replace(
        buckets=len(subwords.buckets), shortest=subwords.shortest, longest=subwords.longest
    )
    file.write(HEADER.pack(*header))
    file.writelines(word + b"\0" + _ENTRY.pack(count, 0) for word, count in zip(words, counts, strict=True))
    file.write(_MATRIX.pack(False, size + header.buckets, dimension))
    with progress("Writing vectors", size) as advance:
        for start in range(0, size, _BLOCK):
            sums, terms = _ngram_sums(words[start : start + _BLOCK], subwords)
            file.write(
                (embeddings.vectors[start : start + _BLOCK] * (terms + 1) - sums).astype("<f4").tobytes()
            )
            advance(len(sums))
    for start in range(0, header.buckets, _BLOCK):
        file.write(subwords.buckets[start : start + _BLOCK].astype("<f4").tobytes())
    file.write(_MATRIX.pack(False, size, dimension))
    file.writelines(bytes(4 * dimension) for _ in words)


def _map(source: Source) -> mmap.mmap:
    if source.is_plain:
        return mmap.mmap(source.file.fileno(), 0, access=mmap.ACCESS_READ)
    try:
        with tempfile.TemporaryFile() as unpacked, progress(f"Unpacking {source.name}"):
            shutil.copyfileobj(source.stream, unpacked)
            unpacked.flush()
            return mmap.mmap(unpacked.fileno(), 0, access=mmap.ACCESS_READ)
    except OSError as error:
        raise RarelexError(
            f"Cannot unpack {source.name} in {tempfile.gettempdir()} ({error}). Unpack it yourself."
        ) from None


def _read_entries(name: str, content: mmap.mmap, header: Header) -> tuple[list[bytes], Ints, int]:
    """The words, their counts, and where the list ends. Labels come after the words, and have no vector."""
    words, counts, start = [], [], header.size
    if len(content) < header.entries * _ENTRY.size + (header.words + header.buckets) * header.dimension // 8:
        raise cut_short(name)  # Too short even for a quantised model.
    for _ in range(header.entries):
        end = content.find(b"\0", start, start + MAX_WORD + 1)
        if end < 0:
            raise cut_short(name)
        words.append(content[start:end])
        counts.append(_ENTRY.unpack_from(content, end + 1)[0])
        start = end + 1 + _ENTRY.size
    return words[: header.words], np.array(counts[: header.words], np.int64), start


def _read_matrix(name: str, content: mmap.mmap, start: int, header: Header) -> tuple[Floats, int]:
    """The input matrix, and where it ends."""
    start -= header.is_old  # Those have no flag before the shape.
    is_quantised, rows, dimension = _MATRIX.unpack_from(content, start)
    if is_quantised and not header.is_old:
        raise quantised(name)
    start += _MATRIX.size
    expected = (header.words + header.buckets, header.dimension)
    if (rows, dimension) != expected or start + 4 * rows * dimension > len(content):
        raise cut_short(name)
    matrix = np.frombuffer(content, "<f4", rows * dimension, start).reshape(rows, dimension)
    return matrix, start + matrix.nbytes


def _is_ours(header: Header, output: bytes) -> bool:
    """Those have words with capitals, but learned them folded. `output` starts the second matrix."""
    trained = header.window, header.epochs, header.min_count
    return trained == (Header().window, Header().epochs, Header().min_count) and not any(output)


def _batches(words: list[bytes], matrix: Floats, subwords: Subwords | None) -> Generator[Batch]:
    for start in range(0, len(words), _BLOCK):
        block = words[start : start + _BLOCK]
        vectors = np.array(matrix[start : start + len(block)])
        if subwords is not None:
            with np.errstate(all="ignore"):
                sums, terms = _ngram_sums(block, subwords)
                vectors = (vectors + sums) / (terms + 1)
        yield Batch(block, vectors, range(start + 1, start + 1 + len(block)))


def _ngram_sums(words: Sequence[bytes], subwords: Subwords) -> tuple[Floats, Floats]:
    """The sum of each word's n-gram rows, and their number as a column. The end-of-line token has none."""
    sums, terms = subwords.sums(words)
    is_end_of_line = [word == b"</s>" for word in words]
    sums[is_end_of_line] = terms[is_end_of_line] = 0
    return sums, terms
