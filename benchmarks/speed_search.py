"""The index against faiss's, each at its fastest setting that finds 95% of the true ten nearest.

    pip install faiss-cpu
    OMP_NUM_THREADS=1 python benchmarks/speed_search.py --data DIR --vectors DIR --cache DIR [--words N]

Times are CPU seconds. Search is timed on a sample of the source words, and scaled to all of them.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain

import faiss
import numpy as np
from speed_setup import machine, mapped, parser, race

from rarelex.engine import Index, Similarity
from rarelex.engine.index import LIST_SIZE

K, RECALL = 10, 0.95
PROBES = np.unique(np.geomspace(16, 512, 31).astype(int)).tolist()
# How many times K candidates FastScan hands to its exact second pass.
REFINEMENTS = (2, 4, 8, 16)
Search = Callable[[np.ndarray, int], np.ndarray]


def ours(target: np.ndarray) -> Iterator[tuple[str, float, list[Search], int]]:
    """Each contender: its name, its time to build, its ways to search, and how many queries to time."""
    Index.build(target[:2000])
    built, zero = [], np.zeros(len(target), np.float32)
    (seconds,) = race(lambda: built.append(Index.build(target)), rounds=1)
    yield "rarelex", seconds, [lambda queries, probes: built[0].top_k(queries, K, zero, probes)[0]], 20_000


def theirs(target: np.ndarray, lists: int) -> Iterator[tuple[str, float, list[Search], int]]:
    """All share one clustering, which is as short as ours, and each is charged its time."""
    dimension = target.shape[1]
    means = faiss.Kmeans(
        dimension, lists, niter=6, spherical=True, max_points_per_centroid=39, min_points_per_centroid=1
    )
    (clustering,) = race(lambda: means.train(target), rounds=1)
    for codes in ("SQ8", f"PQ{dimension // 2}x4fsr", f"PQ{dimension // 4}x4fsr"):
        name = f"IVF{lists},{codes}" + ",RFlat" * ("PQ" in codes)
        index = faiss.index_factory(dimension, name, faiss.METRIC_INNER_PRODUCT)
        faiss.extract_index_ivf(index).quantizer.add(means.centroids)
        (filling,) = race(lambda index=index: (index.train(target[::20].copy()), index.add(target)), rounds=1)
        ways = [partial(_search, index, factor) for factor in (REFINEMENTS if "PQ" in codes else [None])]
        yield name, clustering + filling, ways, 20_000 if "PQ" in codes else 2000


def _search(index: faiss.Index, refinement: int | None, queries: np.ndarray, probes: int) -> np.ndarray:
    faiss.extract_index_ivf(index).nprobe = probes
    if refinement:
        index.k_factor = refinement
    return index.search(queries, K)[1]


def fewest_probes(search: Search, sample: np.ndarray, truth: np.ndarray) -> int | None:
    def suffices(probes: int) -> bool:
        return (search(sample, probes)[:, :, None] == truth[:, None]).any(axis=1).mean() >= RECALL

    place = bisect_left(PROBES, True, key=suffices)
    return PROBES[place] if place < len(PROBES) else None


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--words", type=int, default=200_000, help="a side")
    options = arguments.parse_args()
    print(f"{machine()}; faiss {faiss.__version__}, {faiss.get_compile_options()}")
    source, target = (mapped(options, side, words=options.words) for side in ("source", "target"))
    sample, lists = source[:: len(source) // 1000].copy(), len(target) // LIST_SIZE
    truth = Similarity(sample, target).top_k(K)[0]
    print("| Index | Probes | Build | Search | Both |\n|---|---|---|---|---|")
    for name, build, ways, timed in chain(ours(target), theirs(target, lists), theirs(target, 2 * lists)):
        queries = source[:: max(1, len(source) // timed)].copy()
        tuned = [(way, probes) for way in ways if (probes := fewest_probes(way, sample, truth))]
        if not tuned:
            print(f"| {name} | never reaches the recall | | | |", flush=True)
            continue
        way, probes = tuned[np.argmin(race(*(partial(way, sample, probes) for way, probes in tuned)))]
        search = race(partial(way, queries, probes), rounds=2)[0] * len(source) / len(queries)
        print(f"| {name} | {probes} | {build:.1f} | {search:.1f} | {build + search:.1f} |", flush=True)


if __name__ == "__main__":
    main()
