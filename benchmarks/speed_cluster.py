"""The overhead of a Dask cluster: exact passes on local worker processes, one a core, against threads.

python benchmarks/speed_cluster.py --data DIR --vectors DIR --cache DIR
"""

import time

import numpy as np
from distributed import LocalCluster
from speed_setup import machine, mapped, parser, race

from rarelex.engine import Similarity, running_on
from rarelex.engine.threads import cores

SIZE = 32_768

if __name__ == "__main__":
    options = parser(__doc__).parse_args()
    source, target = (mapped(options, side)[:SIZE].copy() for side in ("source", "target"))
    zero, local = np.zeros(SIZE, np.float32), Similarity(source, target)
    print(machine())
    with (
        LocalCluster(
            n_workers=cores(), threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
        ) as cluster,
        running_on(scheduler=cluster.scheduler_address),
    ):
        start = time.perf_counter()
        remote = Similarity(source, target)
        first = remote.sinkhorn_step(1 / 30, zero)
        print(f"{SIZE:,} words a side. Sending them and one iteration: {time.perf_counter() - start:.2f} s")
        print(f"largest difference: {np.abs(first - local.sinkhorn_step(1 / 30, zero)).max():.1e}")
        for name, job in {
            "Sinkhorn iteration": lambda similarity: similarity.sinkhorn_step(1 / 30, zero),
            "log-sum-exp": lambda similarity: similarity.logsumexp(1 / 30, first),
            "top-10": lambda similarity: similarity.top_k(10),
        }.items():
            here, there = race(lambda job=job: job(local), lambda job=job: job(remote), rounds=2)
            print(f"{name}: threads {here:.2f} s, cluster {there:.2f} s, overhead {there / here - 1:+.0%}")
