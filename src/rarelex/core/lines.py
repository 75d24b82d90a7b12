"""Words end to end as UTF-8, so that a large vocabulary is searched without making a string of each."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from rarelex.core.arrays import Ints

_ODD = np.uint64(0xD6E8FEB86659FD93)
_MASKS = np.array([(1 << 8 * size) - 1 for size in range(9)], np.uint64)


class Lines(Sequence[str]):
    """The lines of `content`, each of which ends in a line feed. They are decoded when they are read."""

    def __init__(self, content: bytes) -> None:
        self.content = content

    @classmethod
    def of(cls, words: Iterable[str]) -> "Lines":
        """No word may hold a line feed."""
        if isinstance(words, Lines):
            return words
        return cls("\n".join([*words, ""]).encode(errors="surrogatepass"))

    def at(self, rows: Ints) -> list[str]:
        starts, sizes = self._starts[rows], self._starts[rows + 1] - self._starts[rows]
        places = np.repeat(starts + sizes - sizes.cumsum(), sizes) + np.arange(sizes.sum())
        return list(Lines(np.frombuffer(self.content, np.uint8)[places].tobytes()))

    def hashes(self) -> Ints:
        """64 bits for each line, mixed in from eight bytes at a time."""
        eights = np.ndarray(len(self.content), "<u8", self.content + bytes(8), strides=(1,))
        starts, left = self._starts[:-1], np.diff(self._starts) - 1
        hashes, live = left.astype(np.uint64) * _ODD, np.arange(len(left))
        while len(live):
            mixed = (hashes[live] ^ eights[starts] & _MASKS[np.minimum(left, 8)]) * _ODD
            hashes[live] = (mixed ^ mixed >> 32) * _ODD
            longer = np.flatnonzero(left > 8)
            live, starts, left = live[longer], starts[longer] + 8, left[longer] - 8
        return hashes.view(np.int64)

    @cached_property
    def _starts(self) -> Ints:
        return np.append(0, np.flatnonzero(np.frombuffer(self.content, np.uint8) == ord("\n")) + 1)

    @cached_property
    def _all(self) -> list[str]:
        return self.content.decode(errors="surrogatepass").split("\n")[:-1]

    def __getitem__(self, index: Any) -> Any:
        return self._all[index]

    def __iter__(self) -> Iterator[str]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._starts) - 1
