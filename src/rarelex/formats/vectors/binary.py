"""word2vec's binary format: after the header, each word, a space and its float32 numbers."""

from collections.abc import Generator
from typing import IO

import numpy as np

from rarelex.core import Embeddings, RarelexError, progress
from rarelex.formats.limits import MAX_WORD
from rarelex.formats.sources import Source
from rarelex.formats.vectors.rows import Batch, check_count, spelt_as_one_token

_BLOCK = 1 << 20


def read_batches(source: Source, head: bytes, claimed: int, dimension: int) -> Generator[Batch]:
    """`head` is what has been read of the rows already. A line feed after each row is optional."""
    width, rows, rest, block = 4 * dimension, 0, b"", head
    while block:
        buffer, start = rest + block, 0
        words, numbers = [], []
        while (space := buffer.find(b" ", start)) >= 0 and space + width < len(buffer):
            words.append(buffer[start:space].lstrip(b"\n"))
            start = space + 1 + width
            numbers.append(buffer[space + 1 : start])
        vectors = np.frombuffer(b"".join(numbers), "<f4").reshape(-1, dimension)
        yield Batch(words, vectors, range(rows + 1, rows + 1 + len(words)))
        rows += len(words)
        rest, block = buffer[start:], source.stream.read(_BLOCK)
        if len(rest) > MAX_WORD + width:
            raise RarelexError(
                f"{source.name}, row {rows + 1}: a word of over {MAX_WORD:,} bytes, which is the limit. "
                "The file may be damaged."
            )
    check_count(source.name, rows, claimed)
    if rest.strip():
        raise RarelexError(
            f"{source.name} goes on after the {claimed:,} rows in its header. It may be damaged."
        )


def write_binary(embeddings: Embeddings, file: IO[bytes]) -> None:
    file.write(b"%d %d\n" % embeddings.vectors.shape)
    with progress("Writing vectors", len(embeddings)) as advance:
        for word, vector in zip(embeddings.vocabulary.words, embeddings.vectors, strict=True):
            file.write(b"%s %s\n" % (spelt_as_one_token(word), vector.astype("<f4").tobytes()))
            advance(1)
