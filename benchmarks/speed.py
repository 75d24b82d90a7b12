"""rarelex and its peers side by side, on the real vectors.

    pip install faiss-cpu
    OMP_NUM_THREADS=1 python benchmarks/speed.py --data DIR --vectors DIR --cache DIR [--rows NAME...]

Times are CPU seconds. A product is one bare float32 product of the two vocabularies. It is timed on a
slice and scaled. `translate` and `start-up` use the model that `fit` leaves.
"""

import subprocess
import sys
from argparse import Namespace
from functools import partial
from pathlib import Path

import faiss
import numpy as np
from speed_setup import DEV, SEEDS, VECTORS, in_products, machine, mapped, parser, product, race, run

from rarelex import Translator
from rarelex.core import unit
from rarelex.engine import Similarity
from rarelex.retrieval import fit_penalty

RARELEX = Path(sys.executable).with_name("rarelex")


def penalties(options: Namespace) -> None:
    source, target = (mapped(options, side, words=200_000) for side in ("source", "target"))
    fit_penalty("hnn", source[:2000], target[:2000], solver="fast")
    for rule in ("hnn", "isf", "csls"):
        job = partial(fit_penalty, rule, source, target)
        seconds, products = in_products(job, 200_000, 200_000, options.rounds)
        print(f"{rule} penalties, 200,000 words a side: {seconds:.1f} s, {products:.3f} products")


def sinkhorn(options: Namespace) -> None:
    source, target = (mapped(options, side, words=200_000) for side in ("source", "target"))
    step = partial(Similarity(source[:16_000], target).sinkhorn_step, 1 / 30, np.zeros(200_000, np.float32))
    products = in_products(step, 16_000, 200_000, options.rounds)[1]
    print(f"exact Sinkhorn iteration, 16,000 x 200,000: {products:.2f} products")


def exact(options: Namespace) -> None:
    queries, target = mapped(options, "source")[::170].copy(), mapped(options, "target")
    flat = _flat(target)
    ours, theirs = race(
        lambda: Similarity(queries, target).top_k(10), lambda: flat.search(queries, 10), rounds=options.rounds
    )
    print(
        f"exact top-10, {len(queries):,} queries: {ours:.2f} s, "
        f"{ours / product(len(queries), len(target)):.2f} products; "
        f"faiss flat {theirs:.2f} s: {theirs / ours:.2f} times as fast"
    )


def fit(options: Namespace) -> None:
    _fit(options, "model", "--dev", options.data / DEV)


def fit_hnn(options: Namespace) -> None:
    _fit(options, "model-hnn", "--retrieval", "hnn")


def translate(options: Namespace) -> None:
    """The whole process, on words spread evenly over the vocabulary, against faiss's search alone.

    faiss is timed on every eighth target, and scaled.
    """
    space = Translator.load(options.cache / "model").spaces[0]
    rows = np.linspace(0, len(space.source) - 1, 5000).astype(int)
    words = "".join(f"{word}\n" for word in space.source.vocabulary.words_at(rows))
    (options.cache / "words.txt").write_text(words, encoding="utf-8")
    queries, flat = unit(space.source_raw[rows]), _flat(unit(space.target_raw[::8]))
    command = RARELEX, "translate", options.cache / "model", "--words", options.cache / "words.txt"
    ours, part = race(lambda: run(*command), lambda: flat.search(queries, 10), rounds=options.rounds)
    theirs = part * len(space.target) / flat.ntotal
    print(
        f"translate, 5,000 words: {ours:.2f} s, faiss flat {theirs:.2f} s: {theirs / ours:.2f} times as fast"
    )


def start_up(options: Namespace) -> None:
    commands = (
        (RARELEX, "translate", options.cache / "model", "snowstorms"),
        (sys.executable, "-c", "import numpy"),
    )
    ours, theirs = race(*(partial(run, *command) for command in commands), rounds=options.rounds)
    print(
        f"translate, one word: {ours:.3f} s, import numpy {theirs:.3f} s: {ours / theirs:.1f} times as long"
    )


def reading(options: Namespace) -> None:
    subprocess.run(
        [sys.executable, Path(__file__).with_name("reading.py"), "--vectors", options.vectors], check=True
    )


def _fit(options: Namespace, model: str, *flags: object) -> None:
    files = [options.vectors / name for name in VECTORS]
    seconds, peak = run(
        RARELEX, "fit", *files, "--seeds", options.data / SEEDS, *flags, "--out", options.cache / model
    )
    bare = product(*(_header(file) for file in files))
    print(f"fit {flags[0]}: {seconds:.1f} s, {seconds / bare:.3f} products of {bare:.0f} s, {peak:.2f} GB")


def _header(path: Path) -> int:
    with path.open("rb") as file:
        return int(file.readline().split()[0])


def _flat(target: np.ndarray) -> faiss.Index:
    flat = faiss.IndexFlatIP(target.shape[1])
    flat.add(target)
    return flat


def main() -> None:
    # The commands come first, since a process's peak memory starts from that of its parent.
    jobs = (fit, fit_hnn, reading, translate, start_up, penalties, sinkhorn, exact)
    rows = {job.__name__.replace("_", "-"): job for job in jobs}
    arguments = parser(__doc__)
    arguments.add_argument("--rows", nargs="+", choices=rows, default=list(rows))
    arguments.add_argument("--rounds", type=int, default=3, help="of a race, of which the best counts")
    options = arguments.parse_args()
    options.cache.mkdir(parents=True, exist_ok=True)
    print(machine())
    for name, job in rows.items():
        if name in options.rows:
            job(options)


if __name__ == "__main__":
    main()
