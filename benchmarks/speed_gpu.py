"""Exact Hubless NN and search on a GPU, against plain PyTorch tiles.

    python benchmarks/speed_gpu.py [--size 500000]

The vectors are MADE UP (unit rows around random topics): an exact pass takes the same time on any.
Both sides make the same Sinkhorn steps, and their times include the transfers.
"""

import argparse
import time
from collections.abc import Callable

import numpy as np
import torch

from rarelex.engine import Similarity, running_on
from rarelex.retrieval.sinkhorn import sinkhorn

EPSILON, STEPS, TILE = 1 / 30, 3, 2048


def plain_hubless(source: np.ndarray, target: np.ndarray) -> np.ndarray:
    x, y = torch.tensor(source, device="cuda"), torch.tensor(target, device="cuda")

    def soft_maxima(rows: torch.Tensor, columns: torch.Tensor, potential: torch.Tensor) -> torch.Tensor:
        tiles = (torch.addmm(-potential, part / EPSILON, columns.T) for part in rows.split(TILE))
        return torch.cat([tile.logsumexp(1) for tile in tiles])

    g = soft_maxima(y, x, torch.zeros(len(x), device="cuda"))
    for _ in range(STEPS - 1):
        g = soft_maxima(y, x, soft_maxima(x, y, g))
    return (EPSILON * (g - g.mean())).cpu().numpy()


def plain_search(source: np.ndarray, target: np.ndarray) -> np.ndarray:
    x, y = torch.tensor(source, device="cuda"), torch.tensor(target, device="cuda")
    return torch.cat([(part @ y.T).topk(10).values for part in x.split(TILE)]).cpu().numpy()


def hubless(source: np.ndarray, target: np.ndarray) -> np.ndarray:
    return sinkhorn(Similarity(source, target), EPSILON, STEPS, tolerance=0).values


def search(source: np.ndarray, target: np.ndarray) -> np.ndarray:
    return Similarity(source, target).top_k(10)[1]


def timed(job: Callable[..., np.ndarray], sides: np.ndarray, precision: str) -> tuple[float, np.ndarray]:
    torch.set_float32_matmul_precision(precision)
    job(*sides[:, :16384])
    start = time.perf_counter()
    result = job(*sides)
    return time.perf_counter() - start, result


def made_up(size: int) -> np.ndarray:
    torch.manual_seed(0)
    topics = torch.randn(2000, 300, device="cuda") + 0.3
    words = topics[torch.randint(2000, (size,))] + torch.randn(size, 300, device="cuda")
    return (
        torch.nn.functional.normalize(words + torch.randn(2, size, 300, device="cuda"), dim=2).cpu().numpy()
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--size", type=int, default=500_000)
    sides = made_up(parser.parse_args().size)
    print(f"{torch.cuda.get_device_name()}, PyTorch {torch.__version__}, {sides.shape[1]:,} words a side")
    with running_on("cuda"):
        for name, ours, plain in (
            (f"{STEPS} steps", hubless, plain_hubless),
            ("top-10", search, plain_search),
        ):
            (single, truth), (tf32, _) = (timed(plain, sides, precision) for precision in ("highest", "high"))
            seconds, result = timed(ours, sides, "highest")
            print(
                f"{name}: {seconds:.2f} s; plain float32 {single:.2f} s ({single / seconds:.1f} times), "
                f"plain TF32 {tf32:.2f} s ({tf32 / seconds:.1f} times); "
                f"largest difference from float32 {np.abs(result - truth).max():.1e}"
            )
