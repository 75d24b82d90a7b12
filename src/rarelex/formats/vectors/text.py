"""Vectors as text: a word and its numbers on each line (word2vec, fastText .vec, GloVe)."""

import io
import os
import re
from collections import Counter, deque
from collections.abc import Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import IO

import numpy as np

from rarelex.core import Embeddings, RarelexError, progress
from rarelex.formats.limits import MAX_DIMENSION, MAX_LINE
from rarelex.formats.notes import quoted
from rarelex.formats.sources import Source
from rarelex.formats.vectors.rows import Batch, check_count, spelt_as_one_token
from rarelex.formats.vectors.scanner import Scanned, scan

BLOCK = 1 << 19
# More threads would only wait for the one that reads the file and keeps the vocabulary.
_MAX_THREADS = 4
# A word with spaces may end in 66 or 2.0, but not in -0.5 or 1.234.
_STRAY_NUMBER = re.compile(rb"\s(-\d+\.|0\.|\d+\.\d\d)\d+(e[-+]?\d+)?$")


def count_numbers(head: bytes) -> int:
    """How many numbers end the first lines, by their majority. A line's first field is always its word."""
    counts: Counter[int] = Counter()
    for line in filter(bytes.strip, head.split(b"\n", 9)[:9]):
        fields = line.rsplit(None, MAX_DIMENSION + 1)[1:]
        counts[
            next((n for n, field in enumerate(reversed(fields)) if not _is_number(field)), len(fields))
        ] += 1
    return counts.most_common(1)[0][0] if counts else 0


def read_batches(source: Source, head: bytes, claimed: int | None, dimension: int) -> Generator[Batch]:
    """`head` is what has been read of the rows already."""
    line, rows = 1 if claimed is None else 2, 0
    for block, scanned in _scan_ahead(_blocks(source.stream, head), dimension):
        if scanned:
            words, vectors = scanned
            batch = Batch(words, vectors, range(line, line + len(words)))
        else:
            batch = _parse_block(source.name, block, dimension, line)
        line += len(batch.words) if scanned else block.count(b"\n")
        rows += len(batch.words)
        yield batch
    check_count(source.name, rows, claimed)


def write_text(embeddings: Embeddings, file: IO[bytes]) -> None:
    """Nine significant digits give every float32 back exactly."""
    dimension = embeddings.vectors.shape[1]
    template = b"%s" + b" %.9g" * dimension + b"\n"
    file.write(b"%d %d\n" % (len(embeddings), dimension))
    with progress("Writing vectors", len(embeddings)) as advance:
        for word, vector in zip(embeddings.vocabulary.words, embeddings.vectors, strict=True):
            file.write(template % (spelt_as_one_token(word), *vector.tolist()))
            advance(1)


def _blocks(stream: io.BufferedReader, head: bytes) -> Iterator[bytes]:
    """Whole lines, each with its line feed. One that is cut here is over the limit, and will be refused."""
    block = head
    while block:
        block += stream.readline(MAX_LINE + 1)
        yield block if block.endswith(b"\n") else block + b"\n"
        block = stream.read(BLOCK)


def _scan_ahead(blocks: Iterator[bytes], dimension: int) -> Iterator[tuple[bytes, Scanned | None]]:
    # Once it has freed something this large, glibc reuses the scanner's arrays and stops mapping them afresh.
    np.empty(32 * BLOCK, np.uint8)
    threads = min(os.cpu_count() or 1, _MAX_THREADS)
    pending: deque[tuple[bytes, Future[Scanned | None]]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for block in blocks:
            pending.append((block, pool.submit(scan, block, dimension)))
            if len(pending) > 2 * threads:
                oldest, result = pending.popleft()
                yield oldest, result.result()
        for block, result in pending:
            yield block, result.result()


def _parse_block(name: str, block: bytes, dimension: int, first: int) -> Batch:
    words, vectors, places = [], [], []
    for number, line in enumerate(block.split(b"\n"), first):
        if line.strip() or len(line) > MAX_LINE:
            word, vector = _parse_line(f"{name}, line {number}", line, dimension)
            words.append(word)
            vectors.append(vector)
            places.append(number)
    with np.errstate(over="ignore"):
        return Batch(words, np.array(vectors, np.float32).reshape(-1, dimension), places)


def _parse_line(where: str, line: bytes, dimension: int) -> tuple[bytes, list[float]]:
    """The last `dimension` fields are the vector, and all before them is the word."""
    if len(line) > MAX_LINE:
        raise RarelexError(
            f"{where}: over {MAX_LINE:,} bytes, the limit for a line. The file may be damaged."
        )
    fields = line.rsplit(None, dimension)
    if len(fields) == dimension and line[:1].isspace():
        fields.insert(0, line[: len(line) - len(line.lstrip()) - 1])
    if len(fields) <= dimension:
        raise RarelexError(
            f"{where}: {len(fields) - 1} numbers, but {dimension} are expected. The file may be cut short."
        )
    if _STRAY_NUMBER.search(fields[0][-40:]):
        raise RarelexError(f"{where}: more than {dimension} numbers. Two rows may have run together.")
    try:
        return fields[0], list(map(float, fields[1:]))
    except ValueError:
        found = next(field for field in fields[1:] if not _is_number(field))
        raise RarelexError(
            f"{where}: {quoted(found)} is not a number. A row is a word and {dimension} numbers like -0.25."
        ) from None


def _is_number(field: bytes) -> bool:
    try:
        float(field)
    except ValueError:
        return False
    return True
