"""What the speed benchmarks share: their options, the mapped vectors, and the clock."""

import argparse
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_info

from rarelex import mapping
from rarelex.engine.instructions import FORM
from rarelex.engine.threads import cores
from rarelex.formats.terms.dictionaries import read_dictionary
from rarelex.formats.vectors.files import read_vectors

SEEDS, DEV = "muse/en-de.0-5000.txt", "longtail/en-de.dev.tsv"
VECTORS = "en.vec", "de.vec"


def parser(description: str) -> argparse.ArgumentParser:
    made = argparse.ArgumentParser(description=description, formatter_class=argparse.RawTextHelpFormatter)
    for folder in ("--data", "--vectors", "--cache"):
        made.add_argument(folder, type=Path, required=True, metavar="DIR")
    return made


def mapped(
    options: argparse.Namespace, name: str, mmap_mode: str | None = None, words: int | None = None
) -> np.ndarray:
    """`source` or `target`, by the whitened mapping; or `pairs`, in rows, without seeds and test words."""
    folder = options.cache / f"mapped-{words or 'all'}"
    if not (folder / "pairs.npy").exists():
        folder.mkdir(parents=True, exist_ok=True)
        source, target = (read_vectors(options.vectors / file, max_words=words) for file in VECTORS)
        seeds, dev, muse, *tests = (
            read_dictionary(options.data / file)
            for file in (SEEDS, DEV, "muse/en-de.txt", "muse/en-de.5000-6500.txt", "longtail/en-de.test.tsv")
        )
        maps = mapping.align(source, target, seeds.rows(source.vocabulary, target.vocabulary), "whitened")
        np.save(folder / "source.npy", maps.source(source.vectors))
        np.save(folder / "target.npy", maps.target(target.vectors))
        unseen = (dev + muse).without(sum(tests, seeds).answers)
        np.save(folder / "pairs.npy", unseen.rows(source.vocabulary, target.vocabulary))
    return np.load(folder / f"{name}.npy", mmap_mode)


def cpu_time() -> float:
    """Of this process and its finished children. Other jobs on the machine move it less than wall time."""
    return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def race(*jobs: Callable[[], object], rounds: int = 3, clock: Callable[[], float] = cpu_time) -> list[float]:
    """Each job's best time. They take turns, so that a busy spell hits all alike."""
    best = [np.inf] * len(jobs)
    for _ in range(rounds):
        for number, job in enumerate(jobs):
            start = clock()
            job()
            best[number] = min(best[number], clock() - start)
    return best


def product(rows: int, columns: int) -> float:
    """CPU seconds for one bare float32 product of 300 dimensions, scaled from a slice of 2,048 x 8,192."""
    left, right = (np.random.default_rng(0).random((size, 300), np.float32) for size in (2048, 8192))
    out = np.empty((len(left), len(right)), np.float32)
    return race(lambda: np.matmul(left, right.T, out=out), rounds=4)[0] * rows * columns / out.size


def in_products(job: Callable[[], object], rows: int, columns: int, rounds: int = 3) -> tuple[float, float]:
    """The job's best time, in seconds and in products. A product is timed before each round."""
    times = [(product(rows, columns), race(job, rounds=1)[0]) for _ in range(rounds)]
    bare, seconds = np.min(times, axis=0)
    return seconds, seconds / bare


def run(*command: object) -> tuple[float, float]:
    """The CPU seconds and peak gigabytes of a process, whose output is dropped."""
    process = subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, process.args)
    return usage.ru_utime + usage.ru_stime, gigabytes(usage.ru_maxrss)


def gigabytes(maxrss: int) -> float:
    return maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9


def machine() -> str:
    rate = 2 * 300 / product(1, 1) / 1e9
    kernels = {
        pool["prefix"]: pool.get("architecture") for pool in threadpool_info() if pool["user_api"] == "blas"
    }
    if len(set(kernels.values()) - {None}) > 1:
        sys.exit(f"A peer's OpenBLAS does not know this CPU: {kernels}. Set OPENBLAS_CORETYPE to NumPy's.")
    return f"{cores()} cores, {rate:.0f} GFLOP/s, BLAS kernels {kernels}, scans in the {FORM.name} form"
