"""The exact reductions of some rows against all the columns, a tile at a time. Threads and workers run these.

With S = rows @ columns.T, where `columns` comes as a list of blocks.
"""

import math
import threading
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.lib.introspect import opt_func_info

from rarelex.core import Floats, Ints
from rarelex.engine import keys
from rarelex.engine.threads import slices

WIDTH = 1024
# What one core may hold of the matrix at a time: 256 MB.
CELLS = 1 << 26
# NumPy's exp2 is three times as fast as its exp with AVX-512, and not vectorised at all without.
_EXP2_LOOPS = opt_func_info("^exp2$", "float32").get("exp2", {})
_HAS_FAST_EXP2 = any("baseline" not in kind["current"] for kind in _EXP2_LOOPS.values())
_POWER, _LOG_OF_E = (np.exp2, math.log2(math.e)) if _HAS_FAST_EXP2 else (np.exp, 1.0)
_thread = threading.local()


def top_k(rows: Floats, columns: Sequence[Floats], penalty: Floats, k: int) -> Ints:
    """The keys of each row's k largest S - penalty, best first."""
    best = keys.vacant(len(rows), k)
    for span, tile in _tiles(rows, columns, penalty):
        first = span.start == 0 and k <= tile.shape[1]
        floor = np.partition(tile, -k)[:, -k] if first else keys.unpack(best[:, -1])[1]
        # Few scores reach what their row has already kept, so only those are packed and sorted.
        row, column = np.divmod(np.flatnonzero(tile >= floor[:, None]), tile.shape[1])
        if len(row):
            touched, starts, line = np.unique(row, return_index=True, return_inverse=True)
            slot = np.arange(len(row)) - starts[line]
            found = keys.vacant(len(touched), slot.max() + 1)
            found[line, slot] = keys.pack(tile[row, column], column + span.start)
            best[touched] = keys.largest(np.hstack([best[touched], found]), k)
    return best


def logsumexp(rows: Floats, columns: Sequence[Floats], penalty: Floats, epsilon: float) -> Floats:
    """Each row's epsilon * log sum exp((S - penalty) / epsilon)."""
    total: Floats = np.full(len(rows), -np.inf)
    for _, tile in _tiles(rows / epsilon, columns, penalty / epsilon):
        top = tile.max(axis=1)
        tile -= top[:, None]
        total = np.logaddexp(total, top + np.log(np.exp(tile, out=tile) @ np.ones_like(tile[0])))
    return epsilon * total


def column_mass(rows: Floats, columns: Sequence[Floats], penalty: Floats, epsilon: float) -> Floats:
    """Each column's sum of K[i, j] / (K[i] @ v), with K = exp(S / epsilon) and v = exp(-penalty / epsilon).

    A strip of K is kept between its row sums and its column sums, so both come from one product.
    The caller makes sure that K fits in float32.
    """
    weights, mass = np.exp(-penalty / epsilon), np.zeros(len(penalty))
    strips = np.array_split(rows * (_LOG_OF_E / epsilon), -(-len(rows) // (CELLS // len(penalty))))
    store = _room(len(penalty) * len(strips[0])).reshape(len(penalty), -1)
    for strip in strips:
        kept, totals = [], np.zeros(len(strip))
        for span, block in _spans(columns):
            tile = np.matmul(strip, block.T, out=store[span].reshape(-1, len(block))[: len(strip)])
            totals += _POWER(tile, out=tile) @ weights[span]
            kept.append((span, tile))
        shares = (1 / totals).astype(np.float32)
        for span, tile in kept:
            mass[span] += shares @ tile
    return mass


def _room(cells: int) -> Floats:
    """The thread's buffer. Faulting in a fresh one for each call would cost up to half a product."""
    if len(getattr(_thread, "buffer", ())) < cells:
        _thread.buffer = np.empty(cells, np.float32)
    room: Floats = _thread.buffer[:cells]
    return room


def _spans(columns: Sequence[Floats]) -> Iterator[tuple[slice, Floats]]:
    start = 0
    for block in columns:
        for part in slices(len(block), WIDTH):
            yield slice(start + part.start, start + part.stop), block[part]
        start += len(block)


def _tiles(rows: Floats, columns: Sequence[Floats], penalty: Floats) -> Iterator[tuple[slice, Floats]]:
    """S - penalty, in one buffer that each tile overwrites."""
    room = np.empty(len(rows) * WIDTH, np.float32)
    for span, block in _spans(columns):
        tile = np.matmul(rows, block.T, out=room[: len(rows) * len(block)].reshape(len(rows), len(block)))
        if penalty[span].any():
            tile -= penalty[span]
        yield span, tile
