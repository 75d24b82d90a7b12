"""The settings that open a fastText model."""

import struct
from typing import NamedTuple

from rarelex.core import RarelexError
from rarelex.formats.kinds import FASTTEXT
from rarelex.formats.limits import MAX_DIMENSION, MAX_NGRAM, check_shape
from rarelex.formats.sources import Source

HEADER = struct.Struct("<14id3i2q")
SUPERVISED = 3
# Before 2017's format 11 a model had no magic number, version or count of pruned buckets.
_OLD_HEADER = struct.Struct("<12id3iq")


class Header(NamedTuple):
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

    @property
    def is_old(self) -> bool:
        return self.magic == 0

    @property
    def size(self) -> int:
        return (_OLD_HEADER if self.is_old else HEADER).size


def is_fasttext(source: Source) -> bool:
    return source.kind is FASTTEXT or _old_header(source.head) is not None


def read_header(source: Source) -> Header:
    if len(source.head) < HEADER.size:
        raise cut_short(source.name)
    header = _old_header(source.head) or Header(*HEADER.unpack_from(source.head))
    if header.version not in (11, 12):
        raise RarelexError(f"{source.name}: fastText format {header.version}, but 11 or 12 is expected.")
    if header.pruned >= 0:
        raise quantised(source.name)
    for rows in (header.entries, header.words, header.buckets):
        check_shape(source.name, rows, header.dimension)
    if header.words > header.entries or not 0 <= header.longest <= MAX_NGRAM:
        raise RarelexError(
            f"{source.name}: {header.words:,} words among {header.entries:,} entries, with n-grams of up to "
            f"{header.longest} characters (the limit is {MAX_NGRAM}). The file may be damaged."
        )
    return header


def _old_header(head: bytes) -> Header | None:
    """It is known by its small numbers, which no text spells."""
    if len(head) < _OLD_HEADER.size:
        return None
    header = Header(0, 11, *_OLD_HEADER.unpack_from(head))
    is_sound = 0 < header.dimension <= MAX_DIMENSION and {header.loss, header.model} <= {1, 2, 3}
    return header if is_sound else None


def cut_short(name: str) -> RarelexError:
    return RarelexError(f"{name} is a fastText model that is cut short or damaged. Fetch it again.")


def quantised(name: str) -> RarelexError:
    return RarelexError(f"{name} is a quantised fastText model (.ftz). Use the full .bin or .vec file.")
