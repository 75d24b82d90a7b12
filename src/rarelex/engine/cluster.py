"""Tiles on the workers of a Dask cluster.

A task reduces one block of rows against all the blocks of columns, so only its small result travels back.
"""

from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from pkgutil import resolve_name
from typing import Any

import numpy as np
from distributed import Client, KilledWorker
from distributed.comm import CommClosedError

from rarelex.core import Floats, RarelexError
from rarelex.engine import tiles
from rarelex.engine.backend import Copies, Reduction
from rarelex.engine.threads import Stream, slices

# Seconds to wait for the scheduler, and for a worker whenever it has none.
PATIENCE = 10.0
# The numbers in a block: 5 MB, which is 4,096 words of 300 dimensions.
BLOCK = 4096 * 300


class Cluster:
    keeps_strips = True

    def __init__(self, client: Any) -> None:
        self.client, self.copies = client, Copies(self._send_blocks)

    def place(self, vectors: Floats) -> Any:
        return self.copies.of(vectors)

    def reduce(
        self, reduction: Reduction, rows: Any, columns: Any, penalty: Floats, setting: float
    ) -> Stream[tuple[int, Any]]:
        pieces = [self._send(penalty[part]) for part in slices(len(penalty), BLOCK)]
        shared = [block for _, block in columns], self.client.submit(np.concatenate, pieces, pure=False)
        work = getattr(tiles, reduction)
        tasks = [self.client.submit(work, block, *shared, setting, pure=False) for _, block in rows]
        # Dask frees or cancels a task once nothing refers to it.
        for size, _ in rows:
            yield size, self._result(tasks.pop(0))

    def _result(self, task: Any) -> Any:
        """Dask itself would wait for ever once the last worker is gone."""
        while True:
            try:
                return task.result(timeout=PATIENCE)
            except TimeoutError:
                _wait_for_a_worker(self.client, "has lost its last worker, perhaps for lack of memory")

    def _send_blocks(self, vectors: Floats) -> list[tuple[int, Any]]:
        parts = slices(len(vectors), max(1, BLOCK // vectors.shape[1]))
        return [(part.stop - part.start, self._send(vectors[part])) for part in parts]

    def _send(self, block: Floats) -> Any:
        """As a task, not by `scatter`: the scheduler keeps a task, and runs it again if its worker dies."""
        return self.client.submit(np.asarray, np.ascontiguousarray(block), pure=False)


@contextmanager
def connected(address: str) -> Iterator[Cluster]:
    try:
        client = Client(address, timeout=PATIENCE, set_as_default=False)
    except (OSError, ValueError) as error:
        raise RarelexError(
            f"No Dask scheduler answers at {address}. Expected an address such as tcp://HOST:8786, "
            "which `dask scheduler` prints when it starts."
        ) from error
    cluster = Cluster(client)
    try:
        _wait_for_a_worker(client, "has no workers")
        _check_installed(client)
        yield cluster
    except (CancelledError, CommClosedError, KilledWorker) as error:
        raise RarelexError(
            f"The cluster at {address} gave up the job: {error} Check that the scheduler runs, and that it "
            "and every worker have rarelex installed and memory for the vectors."
        ) from error
    finally:
        cluster.copies.clear()
        client.close()


def _wait_for_a_worker(client: Any, complaint: str) -> None:
    try:
        client.wait_for_workers(1, timeout=PATIENCE)
    except TimeoutError:
        raise RarelexError(
            f"The scheduler {complaint}. Start some: dask worker {client.scheduler.address}"
        ) from None


def _check_installed(client: Any) -> None:
    """Before any task, since one that cannot be unpickled may bring its worker or the scheduler down."""
    probe = resolve_name, f"{tiles.__name__}:WIDTH"
    lacking = [
        name for name, found in client.run(*probe, on_error="return").items() if not isinstance(found, int)
    ]
    try:
        client.run_on_scheduler(*probe)
    except ImportError:
        lacking.insert(0, "the scheduler")
    if lacking:
        raise RarelexError(
            f"rarelex is not installed on {', '.join(lacking[:5])}{' and others' * (len(lacking) > 5)}. "
            "On each machine, run `pip install '.[cluster]'` in rarelex's folder, and start Dask again."
        )
