"""Time and memory of reading a large .vec file, against gensim.

    python benchmarks/reading.py --vectors DIR

Each reader runs in a fresh process, and is timed from the call, not from the imports. gensim
reads the first rows only, and its time is scaled to the whole file, unless --slice is 0.
"""

import argparse
import json
import resource
import statistics
import subprocess
import sys
import time
from pathlib import Path


def read(reader: str, path: str, rows: int) -> dict[str, float]:
    if reader == "gensim":
        from gensim.models import KeyedVectors

        start, cpu = time.perf_counter(), time.process_time()
        matrix = KeyedVectors.load_word2vec_format(path, limit=rows or None).vectors
    else:
        from rarelex.formats.vectors.files import read_vectors

        start, cpu = time.perf_counter(), time.process_time()
        matrix = read_vectors(path, max_words=rows or None).vectors
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    seconds = time.perf_counter() - start
    return {"reading": seconds, "cpu": time.process_time() - cpu, "peak": peak, "matrix": matrix.nbytes}


def in_fresh_process(reader: str, path: Path, rows: int) -> dict[str, float]:
    command = [sys.executable, __file__, "--vectors", str(path.parent), "--file", path.name]
    return json.loads(subprocess.check_output([*command, "--slice", str(rows), "--only", reader]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--vectors", type=Path, required=True)
    parser.add_argument("--file", default="de.vec")
    parser.add_argument("--slice", type=int, default=50_000)
    parser.add_argument("--only", help=argparse.SUPPRESS)
    options = parser.parse_args()
    path = options.vectors / options.file
    if options.only:
        print(json.dumps(read(options.only, str(path), options.slice)))
        return
    in_fresh_process("rarelex", path, 0)  # Fills the page cache.
    runs = [in_fresh_process("rarelex", path, 0) for _ in range(3)]
    ours = {key: statistics.median(run[key] for run in runs) for key in runs[0]}
    gensim = in_fresh_process("gensim", path, options.slice)
    for clock, label in (("reading", "elapsed"), ("cpu", "CPU time")):
        scaled = gensim[clock] * ours["matrix"] / gensim["matrix"]
        print(
            f"{label:8} gensim {scaled:.1f} s, rarelex {ours[clock]:.2f} s: {scaled / ours[clock]:.1f} to 1"
        )
    print(f"matrix   {ours['matrix'] / 1e6:6.0f} MB")
    print(f"peak     {ours['peak'] / 1e6:6.0f} MB, {ours['peak'] / ours['matrix']:.2f} times the matrix")


if __name__ == "__main__":
    main()
