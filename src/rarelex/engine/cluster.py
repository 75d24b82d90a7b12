"""Tiles on the workers of a Dask cluster.

A task reduces one block of rows against all the blocks of columns, so only its small result travels back.
"""

from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any

import numpy as np
from distributed import Client, KilledWorker

from rarelex.core import Floats, RarelexError
from rarelex.engine import tiles
from rarelex.engine.backend import Reduction
from rarelex.engine.threads import Stream, slices

# Seconds to wait for the scheduler, and then for its first worker.
PATIENCE = 10.0
# The numbers in a block: 5 MB, which is 4,096 words of 300 dimensions.
BLOCK = 4096 * 300


class Cluster:
    keeps_strips = True

    def __init__(self, client: Any) -> None:
        self.client = client

    def place(self, vectors: Floats) -> list[tuple[int, Any]]:
        parts = slices(len(vectors), max(1, BLOCK // vectors.shape[1]))
        return [(part.stop - part.start, self._send(vectors[part])) for part in parts]

    def reduce(
        self, reduction: Reduction, rows: Any, columns: Any, penalty: Floats, setting: float
    ) -> Stream[tuple[int, Any]]:
        pieces = [self._send(penalty[part]) for part in slices(len(penalty), BLOCK)]
        shared = [block for _, block in columns], self.client.submit(np.concatenate, pieces, pure=False)
        work = getattr(tiles, reduction)
        tasks = [self.client.submit(work, block, *shared, setting, pure=False) for _, block in rows]
        # Dask frees or cancels a task once nothing refers to it.
        for size, _ in rows:
            yield size, tasks.pop(0).result()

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
    try:
        try:
            client.wait_for_workers(1, timeout=PATIENCE)
        except TimeoutError:
            raise RarelexError(f"The scheduler has no workers. Start some: dask worker {address}") from None
        yield Cluster(client)
    except (CancelledError, KilledWorker) as error:
        raise RarelexError(
            f"The cluster at {address} gave up the job: {error} Check that the scheduler runs, and that it "
            "and every worker have rarelex installed and memory for the vectors."
        ) from error
    finally:
        client.close()
