"""fastText's model files: settings, a word list, then the input matrix (words, then n-gram buckets).

fastText's vector for a word is the mean of the word's own row and the rows of its n-grams.
"""

import mmap
import shutil
import struct
import tempfile
from collections.abc import Generator, Sequence
from typing import IO, NamedTuple

import numpy as np

from rarelex.core import Embeddings, Floats, Ints, RarelexError, Subwords, progress
from rarelex.formats.limits import MAX_NGRAM, MAX_WORD, check_shape
from rarelex.formats.sources import Source
from rarelex.formats.vectors.rows import Batch, Rows, spelt_as_one_token

_HEADER = struct.Struct("<14id3i2q")
_ENTRY = struct.Struct("<qb")  # After the word and a zero byte: its count, and whether it is a label.
_MATRIX = struct.Struct("<?2q")  # Whether it is quantised, and its shape.
_SUPERVISED = 3
_BLOCK = 1024


class _Header(NamedTuple):
    """In the file's order. The defaults are fastText's own for skip-gram, and matter only to training."""

    magic: int = 0x2F4F16BA
    version: int = 12
    dimension: int = 0
    window: int = 5
    epochs: int = 5
    min_count: int = 1
    negatives: int = 5
    word_ngrams: int = 1
    loss: int = 2
    model: int = 2
    buckets: int = 0
    shortest: int = 0
    longest: int = 0
    update_rate: int = 100
    sampling: float = 1e-4
    entries: int = 0
    words: int = 0
    labels: int = 0
    tokens: int = 0
    pruned: int = -1


def read_fasttext(source: Source) -> Rows:
    header = _read_header(source)
    content = _map(source)
    try:
        words, counts, start = _read_entries(source.name, content, header)
        matrix = _read_matrix(source.name, content, start, header)
    except struct.error:
        raise _cut_short(source.name) from None
    # Classifiers of version 11 store n-gram lengths that they never used.
    has_ngrams = header.buckets and header.longest and (header.version, header.model) != (11, _SUPERVISED)
    subwords = Subwords(matrix[header.words :], header.shortest, header.longest) if has_ngrams else None
    return Rows(_batches(words, matrix, subwords), header.dimension, len(words), "word", counts, subwords)


def write_fasttext(embeddings: Embeddings, subwords: Subwords, file: IO[bytes]) -> None:
    """The output matrix is zero: the file gives every vector, but is no start for further training."""
    size, dimension = embeddings.vectors.shape
    words = [spelt_as_one_token(word).replace(b"\0", b"") for word in embeddings.vocabulary.words]
    counts = range(size, 0, -1) if embeddings.counts is None else embeddings.counts.tolist()
    header = _Header(dimension=dimension, entries=size, words=size, tokens=sum(counts))
    header = header._replace(
        buckets=len(subwords.buckets), shortest=subwords.shortest, longest=subwords.longest
    )
    file.write(_HEADER.pack(*header))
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


def _read_header(source: Source) -> _Header:
    if len(source.head) < _HEADER.size:
        raise _cut_short(source.name)
    header = _Header(*_HEADER.unpack_from(source.head))
    if header.version not in (11, 12):
        raise RarelexError(f"{source.name}: fastText format {header.version}, but 11 or 12 is expected.")
    if header.pruned >= 0:
        raise _quantised(source.name)
    for rows in (header.entries, header.words, header.buckets):
        check_shape(source.name, rows, header.dimension)
    if header.words > header.entries or not 0 <= header.longest <= MAX_NGRAM:
        raise RarelexError(
            f"{source.name}: {header.words:,} words among {header.entries:,} entries, with n-grams of up to "
            f"{header.longest} characters (the limit is {MAX_NGRAM}). The file may be damaged."
        )
    return header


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


def _read_entries(name: str, content: mmap.mmap, header: _Header) -> tuple[list[bytes], Ints, int]:
    """The words, their counts, and where the list ends. Labels come after the words, and have no vector."""
    words, counts, start = [], [], _HEADER.size
    if len(content) < header.entries * _ENTRY.size + (header.words + header.buckets) * header.dimension // 8:
        raise _cut_short(name)  # Too short even for a quantised model.
    for _ in range(header.entries):
        end = content.find(b"\0", start, start + MAX_WORD + 1)
        if end < 0:
            raise _cut_short(name)
        words.append(content[start:end])
        counts.append(_ENTRY.unpack_from(content, end + 1)[0])
        start = end + 1 + _ENTRY.size
    return words[: header.words], np.array(counts[: header.words], np.int64), start


def _read_matrix(name: str, content: mmap.mmap, start: int, header: _Header) -> Floats:
    quantised, rows, dimension = _MATRIX.unpack_from(content, start)
    if quantised:
        raise _quantised(name)
    start += _MATRIX.size
    expected = (header.words + header.buckets, header.dimension)
    if (rows, dimension) != expected or start + 4 * rows * dimension > len(content):
        raise _cut_short(name)
    return np.frombuffer(content, "<f4", rows * dimension, start).reshape(rows, dimension)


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


def _cut_short(name: str) -> RarelexError:
    return RarelexError(f"{name} is a fastText model that is cut short or damaged. Fetch it again.")


def _quantised(name: str) -> RarelexError:
    return RarelexError(f"{name} is a quantised fastText model (.ftz). Use the full .bin or .vec file.")
