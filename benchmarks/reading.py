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

        start = time.perf_counter()
        matrix = KeyedVectors.load_word2vec_format(path, limit=rows or None).vectors
    else:
        from rarelex.formats import read_vectors

        start = time.perf_counter()
        matrix = read_vectors(path, max_words=rows or None).vectors
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    seconds = time.perf_counter() - start
    return {"reading": seconds, "peak": peak, "matrix": matrix.nbytes}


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
    scaled = gensim["reading"] * ours["matrix"] / gensim["matrix"]
    print(f"gensim   {scaled:6.2f} s, scaled from {gensim['reading']:.2f} s")
    print(f"rarelex  {ours['reading']:6.2f} s, {scaled / ours['reading']:.1f} times as fast (median of 3)")
    print(f"matrix   {ours['matrix'] / 1e6:6.0f} MB")
    print(f"peak     {ours['peak'] / 1e6:6.0f} MB, {ours['peak'] / ours['matrix']:.2f} times the matrix")


if __name__ == "__main__":
    main()
