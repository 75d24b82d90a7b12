"""Time and memory of the fast Hubless NN penalties as the vocabularies grow.

    python benchmarks/speed_scale.py --data DIR --vectors DIR --cache DIR [--sizes N...]

Past the real vocabulary, the words are MADE UP: real vectors plus noise, at a cosine of 0.8 to their
originals. Each size runs in a fresh process, whose peak memory includes the vectors.
"""

import resource
from argparse import Namespace
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
from speed_setup import gigabytes, in_products, machine, mapped, parser

from rarelex.core import unit
from rarelex.engine.threads import slices
from rarelex.retrieval import fit_penalty


def grown(real: np.ndarray, size: int) -> np.ndarray:
    """The noise is the difference of two other words, so that it has the real vectors' covariance."""
    random, vectors = np.random.default_rng(0), np.empty((size, real.shape[1]), np.float32)
    vectors[: len(real)] = real[:size]
    made_up = vectors[len(real) :]
    for part in slices(len(made_up), 4096):
        original, plus, minus = real[random.integers(len(real), size=(3, part.stop - part.start))]
        made_up[part] = unit(original + 0.75 * unit(plus - minus))
    return vectors


def measure(options: Namespace, size: int) -> str:
    source, target = (grown(mapped(options, side, "r"), size) for side in ("source", "target"))
    fit_penalty("hnn", source[:2000], target[:2000], solver="fast")
    seconds, products = in_products(
        lambda: fit_penalty("hnn", source, target), size, size, 1 + (size < 10**6)
    )
    peak = gigabytes(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
    return (
        f"{size:>9,} a side: {seconds:6.2f} s, {products:.3f} products, "
        f"peak {peak:.2f} GB, of which the vectors {2 * source.nbytes / 1e9:.2f}"
    )


if __name__ == "__main__":
    arguments = parser(__doc__)
    arguments.add_argument("--sizes", nargs="+", type=int, default=[20_000, 200_000, 2_000_000])
    options = arguments.parse_args()
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as fresh:
        fresh.submit(mapped, options, "pairs").result()
        print(fresh.submit(machine).result())
        for size in options.sizes:
            print(fresh.submit(measure, options, size).result())
