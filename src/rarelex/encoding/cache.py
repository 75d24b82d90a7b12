"""Vectors that are already computed, term by term, in a file that outlives the job."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np

from rarelex.core import Floats, RarelexError

# Half the room. It moves a cosine by 0.00002, far less than the network's own arithmetic does.
STORED = np.dtype("<f2")
# A page of the default size would hold two vectors and waste a quarter.
_SCHEMA = "PRAGMA page_size = 32768; CREATE TABLE IF NOT EXISTS vectors (term BLOB PRIMARY KEY, vector BLOB)"


def kept(file: Path, terms: Sequence[str]) -> dict[str, Floats]:
    """Those of the terms that the file has."""
    if not file.exists():
        return {}
    with _opened(file) as database:
        found = (
            (term, database.execute("SELECT vector FROM vectors WHERE term = ?", [_key(term)]).fetchone())
            for term in terms
        )
        return {term: np.frombuffer(row[0], STORED) for term, row in found if row}


def add(file: Path, vectors: dict[str, Floats]) -> None:
    """In one transaction, so that neither an interruption nor another job can damage the file."""
    rows = ((_key(term), vector.astype(STORED).tobytes()) for term, vector in vectors.items())
    with _opened(file) as database, database:
        database.executemany("INSERT OR IGNORE INTO vectors VALUES (?, ?)", rows)


@contextmanager
def _opened(file: Path) -> Iterator[sqlite3.Connection]:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(file, timeout=60)) as database:
            database.executescript(_SCHEMA)
            yield database
    except (sqlite3.Error, OSError) as error:
        raise RarelexError(
            f"Cannot keep the encoder's vectors in {file}: {error}. Check that its disk has room and may be "
            "written to. If the file is damaged, delete it: it only saves time."
        ) from error


def _key(term: str) -> bytes:
    return term.encode(errors="replace")
