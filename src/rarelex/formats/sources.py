"""From a path to its bytes, whether or not the file is compressed."""

import bz2
import gzip
import io
import lzma
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import IO, Any, cast

from rarelex.core import RarelexError
from rarelex.formats.kinds import Kind, identify
from rarelex.formats.limits import MAX_DOCUMENT, check_expansion, in_units

PathLike = str | os.PathLike[str]

COMPRESSORS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_SIGNATURES = {".gz": rb"\x1f\x8b", ".bz2": rb"BZh[1-9](1AY&SY|\x17rE8P)", ".xz": rb"\xfd7zXZ\x00"}
_DAMAGE = (EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile)
_HEAD = 8192
_BLOCK = 1 << 18


@dataclass(frozen=True)
class Source:
    """`stream` has the contents, which start with `head`. `file` is what lies on disk."""

    name: str
    stream: "io.BufferedReader[Any]"
    file: io.BufferedReader
    head: bytes

    @property
    def short_name(self) -> str:
        return PurePath(self.name).name

    @property
    def suffix(self) -> str:
        return content_suffix(self.name)

    @property
    def size(self) -> int:
        """Bytes on disk; 0 for a pipe."""
        return os.fstat(self.file.fileno()).st_size

    @property
    def position(self) -> int:
        return self.file.tell() if self.file.seekable() else 0

    @property
    def is_plain(self) -> bool:
        return self.stream is self.file and self.file.seekable()

    @property
    def kind(self) -> Kind | None:
        return identify(self.head)

    def refuse_other_kinds(self, wanted: str) -> None:
        if kind := self.kind:
            raise RarelexError(f"{self.name} is {kind.name}, not {wanted}. {kind.advice}".strip())

    def member(self, archive: zipfile.ZipFile, name: str) -> "Source":
        """A part of this file, whose size the caller has checked."""
        stream = io.BufferedReader(cast(Any, archive.open(name)), _HEAD)
        return Source(f"{self.name}/{name}", stream, self.file, stream.peek(_HEAD))

    def blocks(self, limit: int | None = None) -> Iterator[bytes]:
        """A file over the limit is refused at once or, if it is compressed, as soon as that shows."""
        read = 0
        while block := self.stream.read(_BLOCK):
            read += len(block)
            if limit and max(read, self.size if self.is_plain else 0) > limit:
                raise RarelexError(
                    f"{self.name} is over {in_units(limit)}, the limit for such a file. Split it."
                )
            yield block

    def whole(self, limit: int = MAX_DOCUMENT) -> bytes:
        """For the formats that cannot be streamed."""
        return b"".join(self.blocks(limit))


def content_suffix(path: PathLike) -> str:
    """ ".vec" for "de.VEC.gz"."""
    name = PurePath(os.fspath(path).lower())
    return PurePath(name.stem).suffix if name.suffix in COMPRESSORS else name.suffix


def is_hidden(name: str) -> bool:
    """Dot files, and what macOS and Office leave beside documents."""
    return name.startswith((".", "~$", "__MACOSX"))


@contextmanager
def open_source(path: PathLike) -> Iterator[Source]:
    with open_sources(path, only_one=True) as sources:
        yield next(sources)


@contextmanager
def open_sources(path: PathLike, only_one: bool = False) -> Iterator[Iterator[Source]]:
    """A file's contents, or those of each file in a zip archive. A failure to read becomes our error."""
    try:
        with Path(path).open("rb") as file:
            yield _unpack(os.fspath(path), file, only_one)
    except MemoryError:
        raise RarelexError(f"Reading {path} needs more memory than this process can have.") from None
    except (OSError, *_DAMAGE) as error:
        if Path(path).is_dir():
            raise RarelexError(
                f"Cannot read {path}: it is a folder, where a file is expected. See --help for the order."
            ) from None
        if isinstance(error, OSError) and error.strerror:
            raise RarelexError(f"Cannot read {path}: {error.strerror.lower()}.") from None
        raise RarelexError(f"{path} is damaged or cut short ({error}). Fetch or pack it again.") from None


def _unpack(name: str, file: io.BufferedReader, only_one: bool) -> Iterator[Source]:
    head = file.peek(_HEAD)
    for suffix, signature in _SIGNATURES.items():
        if re.match(signature, head):
            yield _unpacked(name, COMPRESSORS[suffix](file), file)
            return
    if head.startswith(b"PK\x03\x04"):
        try:
            archive = zipfile.ZipFile(file)
            if any(part.compress_type > zipfile.ZIP_DEFLATED for part in archive.filelist):
                # zipfile unpacks those with no bound on the size, whatever the archive claims.
                raise RuntimeError("it uses another method than Deflate")
            if not {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
                yield from _members(name, archive, file, only_one)
                return
        except (RuntimeError, UnicodeError) as error:  # Or it has a password.
            raise RarelexError(f"{name} cannot be unpacked ({error}). Unpack it yourself.") from None
        file.seek(0)
    yield Source(name, file, file, head)


def _members(
    name: str, archive: zipfile.ZipFile, file: io.BufferedReader, only_one: bool
) -> Iterator[Source]:
    check_expansion(name, os.fstat(file.fileno()).st_size, sum(part.file_size for part in archive.filelist))
    files = sorted(
        member
        for member in archive.namelist()
        if not member.endswith("/") and not any(map(is_hidden, PurePath(member).parts))
    )
    if only_one and len(files) != 1:
        raise RarelexError(
            f"{name} holds {len(files)} files ({', '.join(files[:5])}). Unpack the one you want."
        )
    for member in files:
        yield _unpacked(f"{name}/{member}", archive.open(member), file)


def _unpacked(name: str, contents: IO[bytes], file: io.BufferedReader) -> Source:
    stream = io.BufferedReader(_Metered(name, contents, file), _HEAD)
    return Source(name, stream, file, stream.peek(_HEAD))


class _Metered(io.RawIOBase):
    """Stops a decompression bomb, whose size no header tells."""

    def __init__(self, name: str, contents: IO[bytes], file: io.BufferedReader) -> None:
        self._name, self._contents, self._file = name, contents, file
        self._unpacked = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        block = self._contents.read(len(buffer))
        buffer[: len(block)] = block
        self._unpacked += len(block)
        if self._file.seekable():
            check_expansion(self._name, self._file.tell(), self._unpacked)
        return len(block)
