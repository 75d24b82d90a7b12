"""Vectors as CSV, as data frames and databases export them: a word and its numbers, under any header."""

import csv
import io
import re
from collections.abc import Generator, Iterator
from itertools import chain, islice
from statistics import multimode

import numpy as np

from rarelex.core import RarelexError
from rarelex.formats.limits import MAX_DIMENSION, MAX_LINE, check_shape
from rarelex.formats.sources import Source
from rarelex.formats.vectors.rows import Batch, Rows, check_count

_NUMBER = re.compile(rb' ?"?[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?"?\s*')
_NUMBERS_A_BATCH = 100_000


def count_numbers(head: bytes) -> int:
    """How many numbers end the first lines, each after a comma, by their majority; 0 if fewer than two."""
    counts = []
    for line in head.strip().split(b"\n", 9)[:9]:
        fields = line.rsplit(b",", MAX_DIMENSION + 1)[:0:-1]
        counts.append(
            next((n for n, field in enumerate(fields) if not _NUMBER.fullmatch(field)), len(fields))
        )
    count = max(multimode(counts))
    return count if count > 1 else 0


def read_rows(source: Source, head: bytes, claimed: int | None) -> Rows:
    """`head` is what has been read of the rows already."""
    check_shape(source.name, claimed or 0, dimension := count_numbers(head))
    return Rows("CSV", _batches(source, head, claimed, dimension), dimension, 0, "line")


def _batches(source: Source, head: bytes, claimed: int | None, dimension: int) -> Generator[Batch]:
    rows, count = _rows(source, head, dimension, 1 if claimed is None else 2), 0
    while batch := list(islice(rows, _NUMBERS_A_BATCH // dimension)):
        words, vectors, places = zip(*batch, strict=True)
        count += len(batch)
        with np.errstate(over="ignore"):
            matrix = np.array(vectors, np.float32)
        yield Batch(list(words), matrix, places)
    check_count(source.name, count, claimed)


def _rows(
    source: Source, head: bytes, dimension: int, first: int
) -> Iterator[tuple[bytes, list[float], int]]:
    top = io.BytesIO(head + source.stream.readline(MAX_LINE + 1))
    lines = chain(top, iter(lambda: source.stream.readline(MAX_LINE + 1), b""))
    is_top = True
    for number, line in enumerate(lines, first):
        if not line.strip():
            continue
        try:
            if len(line) > MAX_LINE:
                raise ValueError(f"over {MAX_LINE:,} bytes, the limit for a line")
            word, *fields = next(csv.reader([line.decode(errors="surrogateescape")]))
            if is_top and _is_header(fields):
                continue
            if len(fields) != dimension or re.search(r"\s-?\d+\.\d+$", word[-40:]):
                raise ValueError(f"not a word and {dimension} numbers, all separated by commas")
            yield word.strip(" ").encode(errors="surrogateescape"), list(map(float, fields)), number
        except (ValueError, csv.Error) as error:
            raise RarelexError(f"{source.name}, line {number} of comma-separated vectors: {error}.") from None
        finally:
            is_top = False


def _is_header(fields: list[str]) -> bool:
    """It names the dimensions, or counts them from 0 or 1."""
    counted = [str(number) for number in range(len(fields) + 1)]
    return fields in (counted[:-1], counted[1:]) or not any(
        _NUMBER.fullmatch(f.encode(errors="replace")) for f in fields
    )
