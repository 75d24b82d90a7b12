"""Vectors inside a tar archive, as some download pages offer them."""

import io
import re
import tarfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePath
from typing import cast

from rarelex.core import RarelexError
from rarelex.formats.sources import Source, is_hidden

_PAPERS = re.compile(r"readme|licen[cs]e|copying|notice|.*\.(md|json|pdf)$", re.IGNORECASE)
MAX_MEMBERS = 1000


@contextmanager
def only_member(source: Source) -> Iterator[Source]:
    """The one file that a tar archive holds beside its README and licence; any other source as it is."""
    if source.head[257:262] != b"ustar" or b"\0" not in source.head[:100]:
        yield source
        return
    try:
        with tarfile.open(fileobj=source.stream, mode="r|") as archive:
            members = _files(source.name, archive)
            if (first := next(members, None)) is None:
                raise RarelexError(f"{source.name} is a tar archive with no vectors in it.")
            stream = cast(io.BufferedReader, archive.extractfile(first))
            yield Source(f"{source.name}/{first.name}", stream, source.file, stream.peek())
            if second := next(members, None):
                raise RarelexError(
                    f"{source.name} is a tar archive of several files ({first.name}, {second.name}). "
                    "Unpack the one you want with `tar xf FILE`."
                )
    except tarfile.TarError as error:
        raise RarelexError(f"{source.name} is a damaged tar archive ({error}). Fetch it again.") from None


def _files(name: str, archive: tarfile.TarFile) -> Iterator[tarfile.TarInfo]:
    for count, member in enumerate(archive):
        # The holes of a sparse file would expand without being counted.
        if count == MAX_MEMBERS or member.issparse():
            raise RarelexError(f"{name} has a sparse file, or over {MAX_MEMBERS:,}. Unpack it yourself.")
        file = PurePath(member.name).name
        if member.isfile() and not is_hidden(file) and not _PAPERS.match(file):
            yield member
