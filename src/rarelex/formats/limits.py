"""The most that we read, set above what users really bring. docs/formats.md has the table."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import psutil

from rarelex.core import RarelexError

MB = 1_000_000

MAX_DIMENSION = 16_384
MAX_ROWS = 100_000_000
MAX_WORD = 10_000
MAX_LINE = 1 * MB
MAX_NGRAM = 64
MAX_PARAGRAPH = 20_000
MAX_DOCUMENT = 256 * MB
MAX_BILINGUAL = 2_000 * MB
MAX_CATALOGUE = 64 * MB
MAX_MESSAGE = 200_000
MAX_SUBTITLES = 16 * MB
MAX_CUE = 10_000
MAX_PDF_MEMORY = 1_000 * MB
# CPU time for a PDF: this much, and as much again for each MB of it.
PDF_SECONDS = 20
MAX_NESTING = 5_000
MAX_XML_NESTING = 200
MAX_XML_TEXT = 10 * MB
MAX_ELEMENTS = 100_000
MAX_COLUMNS = 256
MAX_SYNONYMS = 256
MAX_SHEET_ROWS = 1_048_576
MAX_EXPANSION = 200
# Small files may expand as they like: a short repetitive one passes any ratio.
FREE_EXPANSION = 16 * MB

_CGROUPS = Path("/sys/fs/cgroup")
_OWN_CGROUPS = Path("/proc/self/cgroup")


def check_shape(name: str, rows: int, dimension: int) -> None:
    if not 0 < dimension <= MAX_DIMENSION:
        raise RarelexError(f"{name}: {dimension:,} dimensions, but 1 to {MAX_DIMENSION:,} are expected.")
    if not 0 <= rows <= MAX_ROWS:
        raise RarelexError(f"{name}: the header claims {rows:,} rows, but the limit is {MAX_ROWS:,}.")


def check_expansion(name: str, packed: int, unpacked: int) -> None:
    if unpacked > max(FREE_EXPANSION, MAX_EXPANSION * packed):
        raise RarelexError(
            f"{name} expands to over {MAX_EXPANSION} times its size, which is the limit. "
            "If you trust the file, unpack it yourself."
        )


def check_memory(bytes_needed: int, what: str) -> None:
    """Refuse a job that cannot fit, whatever else is running. `what` reads like "Loading de.vec"."""
    limit = min(_memory_limits())
    if bytes_needed > limit:
        raise RarelexError(
            f"{what} needs about {in_units(bytes_needed)} of memory, but this process can have "
            f"{in_units(limit)}. Use fewer words (--max-words) or a larger machine."
        )


def in_units(size: int) -> str:
    return f"{size / 1e9:,.1f} GB" if size >= 1e9 else f"{size / MB:,.1f} MB"


def _memory_limits() -> Iterator[int]:
    """The machine's memory, and every cap that a shell, a container or a job scheduler has set."""
    yield psutil.virtual_memory().total
    if hasattr(psutil, "RLIMIT_AS"):
        caps = (psutil.Process().rlimit(kind)[0] for kind in (psutil.RLIMIT_AS, psutil.RLIMIT_DATA))
        yield from (cap for cap in caps if cap > 0)
    for line in _OWN_CGROUPS.read_text().splitlines() if _OWN_CGROUPS.exists() else ():
        group = Path(line.partition(":/")[2])
        for level in (group, *group.parents):
            for file in (
                _CGROUPS / level / "memory.max",
                _CGROUPS / "memory" / level / "memory.limit_in_bytes",
            ):
                with suppress(OSError, ValueError):  # The other version of cgroups, or "max".
                    yield int(file.read_text())
