"""The termbase's SQLite file: its schema, and transactions on it.

It keeps SQLite's rollback journal. A write-ahead log would need a writable folder even to read, fails on
network drives, and leaves verdicts in a second file, which a copy of the first would miss.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from rarelex.core import RarelexError

VERSION = 1
_APPLICATION = int.from_bytes(b"rlex")
_PATIENCE = 60  # Seconds to wait for another process's transaction.
_SCHEMA = (
    """CREATE TABLE changes (
        revision INTEGER PRIMARY KEY AUTOINCREMENT,
        time TEXT NOT NULL,
        origin TEXT NOT NULL,
        undoes INTEGER UNIQUE REFERENCES changes
    )""",
    """CREATE TABLE verdicts (
        revision INTEGER NOT NULL REFERENCES changes,
        ruling TEXT NOT NULL,
        term TEXT NOT NULL,
        translation TEXT NOT NULL,
        more TEXT NOT NULL -- The verdict's other fields, as a JSON object.
    )""",
    "CREATE INDEX verdicts_by_change ON verdicts (revision, ruling)",
    f"PRAGMA application_id = {_APPLICATION}",
    f"PRAGMA user_version = {VERSION}",
)


def query(path: Path, statement: str, parameters: Sequence[object] = ()) -> list[Any]:
    """No rows if nothing was ever written. The file is not created."""
    if not path.exists():
        return []
    with _connected(path, "read") as connection:
        connection.execute("BEGIN")
        return connection.execute(statement, parameters).fetchall() if _has_schema(connection, path) else []


@contextmanager
def transaction(path: Path) -> Iterator[sqlite3.Connection]:
    """All of it is written, or none. Other writers wait from its start."""
    with _connected(path, "write") as connection:
        connection.execute("BEGIN IMMEDIATE")
        if not _has_schema(connection, path):
            for statement in _SCHEMA:
                connection.execute(statement)
        yield connection
        connection.execute("COMMIT")


def damaged(path: Path, cause: object) -> RarelexError:
    return RarelexError(
        f"The termbase {path} is damaged ({cause}). Restore it from a backup, "
        "or move it away and give your sheets to `rarelex review` again."
    )


@contextmanager
def _connected(path: Path, verb: str) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(path, timeout=_PATIENCE, isolation_level=None)) as connection:
            yield connection
    except sqlite3.DatabaseError as error:
        cause = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
        if cause in (sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise damaged(path, error) from None
        raise RarelexError(f"Cannot {verb} {path}: {error}. The verdicts in it are unchanged.") from None


def _has_schema(connection: sqlite3.Connection, path: Path) -> bool:
    if not connection.execute("SELECT 1 FROM sqlite_master").fetchall():
        return False
    if connection.execute("PRAGMA application_id").fetchone() != (_APPLICATION,):
        raise RarelexError(f"{path} is another program's database. Move it out of the model's folder.")
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        raise RarelexError(
            f"{path} has termbase format {version}, newer than this rarelex's {VERSION}. "
            "Upgrade rarelex to open it."
        )
    return True
