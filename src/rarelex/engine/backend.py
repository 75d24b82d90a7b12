"""What the engine asks of a place where tiles run, and the default one: this machine's cores."""

import threading
import weakref
from collections.abc import Callable
from typing import Any, Literal, Protocol

import numpy as np

from rarelex.core import Floats
from rarelex.engine import tiles
from rarelex.engine.threads import Stream, in_parallel, shared_out

Reduction = Literal["top_k", "logsumexp", "column_mass"]


class Backend(Protocol):
    # Whether it has `column_mass`, which saves a product but writes the tiles to memory.
    keeps_strips: bool

    def place(self, vectors: Floats) -> Any:
        """Bring one side's vectors to where `reduce` needs them. They must not change afterwards."""

    def reduce(
        self, reduction: Reduction, rows: Any, columns: Any, penalty: Floats, setting: float
    ) -> Stream[tuple[int, Any]]:
        """For consecutive blocks of rows: their number, and what that function of `tiles` gives for them."""


class Copies:
    """What `send` made of each array, for as long as the array lives: every thread and call shares it."""

    def __init__(self, send: Callable[[Floats], Any]) -> None:
        self._send, self._lock = send, threading.Lock()
        self._copies: dict[int, Any] = {}

    def of(self, vectors: Floats) -> Any:
        with self._lock:
            if id(vectors) not in self._copies:
                self._copies[id(vectors)] = self._send(np.asarray(vectors, np.float32))
                weakref.finalize(vectors, self._copies.pop, id(vectors), None)
            return self._copies[id(vectors)]

    def clear(self) -> None:
        self._copies.clear()


class Cores:
    keeps_strips = True

    def place(self, vectors: Floats) -> Floats:
        return np.asarray(vectors, np.float32)

    def reduce(
        self, reduction: Reduction, rows: Floats, columns: Floats, penalty: Floats, setting: float
    ) -> Stream[tuple[int, Any]]:
        def work(part: slice) -> tuple[int, Any]:
            return part.stop - part.start, getattr(tiles, reduction)(rows[part], [columns], penalty, setting)

        # A part takes a second or two at most, which is as long as Ctrl-C has to wait.
        return in_parallel(work, shared_out(len(rows), min(1024, max(64, (1 << 28) // len(columns)))))
