"""The overhead of a Dask cluster: exact passes on local worker processes, one a core, against threads.

    python benchmarks/speed_cluster.py --data DIR --vectors DIR --cache DIR

The threads are timed before and after the cluster's life, since its scheduler shares their interpreter.
"""

import time

import numpy as np
from distributed import LocalCluster
from speed_setup import machine, mapped, parser, race

from rarelex.engine import Similarity, running_on
from rarelex.engine.threads import cores

SIZE = 32_768
PASSES = ("Sinkhorn iteration", "log-sum-exp", "top-10")
ZERO = np.zeros(SIZE, np.float32)


def timed(similarity: Similarity, rounds: int) -> list[float]:
    return race(
        lambda: similarity.sinkhorn_step(1 / 30, ZERO),
        lambda: similarity.logsumexp(1 / 30),
        lambda: similarity.top_k(10),
        rounds=rounds,
        clock=time.perf_counter,
    )


if __name__ == "__main__":
    options = parser(__doc__).parse_args()
    source, target = (mapped(options, side)[:SIZE].copy() for side in ("source", "target"))
    local, loopback = Similarity(source, target), {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    print(machine())
    before = timed(local, 1)
    with (
        LocalCluster(n_workers=cores(), threads_per_worker=1, **loopback) as cluster,
        running_on(scheduler=cluster.scheduler_address),
    ):
        start = time.perf_counter()
        remote = Similarity(source, target)
        first = remote.sinkhorn_step(1 / 30, ZERO)
        print(f"sending {SIZE:,} words a side, and one iteration: {time.perf_counter() - start:.2f} s")
        on_cluster = timed(remote, 2)
    for name, here, there in zip(PASSES, np.minimum(before, timed(local, 1)), on_cluster, strict=True):
        print(f"{name}: threads {here:.2f} s, cluster {there:.2f} s, overhead {there / here - 1:+.0%}")
    print(f"largest difference: {np.abs(first - local.sinkhorn_step(1 / 30, ZERO)).max():.1e}")
