"""Cut the bundled sample's vectors from the full ones. src/rarelex/sample/README.md describes the result."""

import argparse
import lzma
from pathlib import Path

import numpy as np

import rarelex
from rarelex.core import Dictionary, Embeddings, Vocabulary, fold, unit
from rarelex.engine import Similarity
from rarelex.formats.vectors.files import read_vectors
from rarelex.mapping import align

SAMPLE = Path(rarelex.__file__).parent / "sample"
WORDS, FREQUENT, DIMENSION = 10_000, 5_000, 200
STEPS_A_DEVIATION = 3


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--vectors", type=Path, required=True, help="holds en.vec and de.cased.vec")
    folder = parser.parse_args().vectors
    english, german = (only_words(read_vectors(folder / name)) for name in ("en.vec", "de.cased.vec"))
    seeds, dev, test = (read_pairs(name) for name in ("seeds", "dev", "test"))
    listed = seeds + dev + test

    english_rows = choose(english, english.vocabulary.find(map(fold, listed.sources)))
    # Two independent draws of rare words would hold almost no translations of each other.
    maps = align(english, german, seeds.rows(english.vocabulary, german.vocabulary), "whitened")
    similarity = Similarity(maps.source(english.vectors[english_rows]), maps.target(german.vectors))
    nearest = similarity.top_k(1)[0][:, 0]
    german_rows = choose(german, np.r_[german.vocabulary.find(map(fold, listed.targets)), nearest])

    write(english, english_rows, SAMPLE / "en.bin.xz")
    write(german, german_rows, SAMPLE / "de.bin.xz")


def read_pairs(name: str) -> Dictionary:
    lines = (SAMPLE / f"{name}.tsv").read_text(encoding="utf-8").splitlines()
    return Dictionary.of(line.split("\t") for line in lines)


def only_words(space: Embeddings) -> Embeddings:
    words = space.vocabulary.words
    rows = [row for row, word in enumerate(words) if len(word) > 1 and word.replace("-", "").isalpha()]
    return Embeddings(Vocabulary([words[row] for row in rows]), space.vectors[rows])


def choose(space: Embeddings, wanted: np.ndarray) -> np.ndarray:
    """The frequent rows, then the wanted ones, then rare ones drawn evenly over the logarithm of rank."""
    rare = np.random.default_rng(0).permutation(np.geomspace(FREQUENT, len(space) - 1, WORDS).astype(int))
    return np.sort(list(dict.fromkeys(np.r_[:FREQUENT, wanted[wanted >= 0], rare]))[:WORDS])


def write(space: Embeddings, rows: np.ndarray, path: Path) -> None:
    """word2vec binary. Its floats are small whole numbers, which xz packs into about four bits each."""
    vectors = unit(space.vectors[rows]).astype(np.float64)
    vectors = vectors @ np.linalg.svd(vectors, full_matrices=False)[2][:DIMENSION].T
    rounded = (np.rint(vectors * STEPS_A_DEVIATION / vectors[:, -1].std()) + 0.0).astype("<f4")
    with lzma.open(path, "wb", preset=9 | lzma.PRESET_EXTREME) as file:
        file.write(f"{len(rows)} {DIMENSION}\n".encode())
        for row, vector in zip(rows, rounded, strict=True):
            file.write(f"{space.vocabulary.words[row]} ".encode() + vector.tobytes())


if __name__ == "__main__":
    main()
