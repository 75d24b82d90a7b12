"""Print the tables of docs/mappings.md: every mapping's accuracy on dev words, and its time.

python benchmarks/mappings.py --data DIR --vectors DIR [TABLE...]
"""

import argparse
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from rarelex.core import Dictionary, Embeddings, Vocabulary
from rarelex.engine import Similarity
from rarelex.formats.terms.dictionaries import read_dictionary
from rarelex.formats.vectors.files import read_vectors
from rarelex.mapping import METHODS, Alignment, agreement, align, start_without_seeds

Row = list[str]


def recalls(source: Embeddings, target: Embeddings, alignment: Alignment, gold: Dictionary) -> Row:
    """P@1, P@10 and P@30 by plain cosine. A word with no vector counts as wrong."""
    words = [word for word in gold.answers if word in source.vocabulary]
    queries = alignment.source(source.vectors[source.vocabulary.find(words)])
    nearest = Similarity(queries, alignment.target(target.vectors)).top_k(30)[0]
    keys = target.vocabulary.keys
    right = np.array(
        [[keys[row] in gold.answers[word] for row in rows] for word, rows in zip(words, nearest, strict=True)]
    )
    return [f"{100 * right[:, :k].any(axis=1).sum() / len(gold.answers):.1f}" for k in (1, 10, 30)]


def methods(english: Embeddings, german: Embeddings, data: Path) -> Iterator[Row]:
    yield ["Mapping", "Self-learning", "P@1", "P@10", "P@30", "Seconds", "Tuned"]
    pairs = read_dictionary(data / "muse/en-de.0-5000.txt").rows(english.vocabulary, german.vocabulary)
    dev = read_dictionary(data / "longtail/en-de.dev.tsv")
    for method, learns in [
        *((method, False) for method in METHODS),
        ("whitened", True),
        ("contrastive", True),
    ]:
        start = time.perf_counter()
        alignment = align(english, german, pairs, method, self_learning=learns)
        seconds = f"{time.perf_counter() - start:.1f}"
        tuned = ", ".join(f"{name} {value}" for name, value in alignment.settings.items())
        yield [f"`{method}`", "yes" * learns, *recalls(english, german, alignment, dev), seconds, tuned]


def backwards(english: Embeddings, german: Embeddings, data: Path) -> Iterator[Row]:
    yield ["German to English", "Self-learning", "P@1", "P@10", "P@30"]
    seeds = read_dictionary(data / "muse/de-en.0-5000.txt")
    dev = read_dictionary(data / "longtail/en-de.dev.tsv").swapped().without(seeds.answers)
    dev = dev.only(german.vocabulary)
    pairs = seeds.rows(german.vocabulary, english.vocabulary)
    for method, learns in [("procrustes", False), ("whitened", False), ("contrastive", True)]:
        alignment = align(german, english, pairs, method, self_learning=learns)
        yield [f"`{method}`", "yes" * learns, *recalls(german, english, alignment, dev)]


def seedless(english: Embeddings, german: Embeddings, data: Path) -> Iterator[Row]:
    yield ["Start", "P@1", "P@10", "P@30", "Agreement", "Seconds"]
    dev = read_dictionary(data / "longtail/en-de.dev.tsv")
    disguised = Embeddings(Vocabulary([f"de:{word}" for word in german.vocabulary.words]), german.vectors)
    for seen in (german, disguised):
        start = time.perf_counter()
        pairs, how = start_without_seeds(english, seen)
        alignment = align(english, german, pairs, "contrastive", self_learning=True)
        seconds = f"{time.perf_counter() - start:.1f}"
        agreed = f"{agreement(english, german, alignment):.2f}"
        yield [how, *recalls(english, german, alignment, dev), agreed, seconds]


def main() -> None:
    tables = {table.__name__: table for table in (methods, backwards, seedless)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--vectors", type=Path, required=True)
    parser.add_argument("tables", nargs="*", default=list(tables), help=f"of {', '.join(tables)}")
    options = parser.parse_args()
    english, german = (read_vectors(options.vectors / name) for name in ("en.vec", "de.vec"))
    for name in options.tables:
        for number, row in enumerate(tables[name](english, german, options.data)):
            print(f"| {' | '.join(row)} |", flush=True)
            if number == 0:
                print("|---" * len(row) + "|")
        print()


if __name__ == "__main__":
    main()
