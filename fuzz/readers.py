"""Fuzz one reader: any bytes must give a result or a RarelexError, never another exception or a hang.

    pip install atheris
    python fuzz/readers.py vectors -max_total_time=60

The readers are vectors, dictionary, words and sheet; texts.py has the rest.
Further arguments go to libFuzzer.
"""

import sys
import tempfile
import warnings
from contextlib import suppress
from pathlib import Path

import atheris
import numpy as np

with atheris.instrument_imports(include=["rarelex"]):
    from rarelex.core import Embeddings, Entry, RarelexError, RarelexWarning, Review, Subwords, Vocabulary
    from rarelex.formats.terms.dictionaries import read_dictionary
    from rarelex.formats.terms.glossaries import write_glossary
    from rarelex.formats.terms.review import read_sheet
    from rarelex.formats.terms.words import read_words
    from rarelex.formats.vectors import scanner, text
    from rarelex.formats.vectors.files import read_vectors, write_vectors

# An input's first byte chooses the file's extension.
SUFFIXES = (".txt", ".csv", ".tbx", ".xlsx", ".md", ".tmx", ".po")


def check_vectors(path: Path) -> None:
    block = path.read_bytes() + b"\n"
    if scanned := scanner.scan(block, 2):
        slowly = text._parse_block("", block, 2, 1)
        assert scanned[0] == slowly.words
        np.testing.assert_allclose(scanned[1], slowly.vectors, rtol=2e-7)
    embeddings = read_vectors(path)
    assert len(embeddings.vocabulary.rows) == len(embeddings.vectors)
    assert np.isfinite(embeddings.vectors).all() and embeddings.vectors.any(axis=1).all()


def check_dictionary(path: Path) -> None:
    assert all(source and target and "\n" not in source + target for source, target in read_dictionary(path))


def check_words(path: Path) -> None:
    assert all(word and "\n" not in word for word in read_words(path))


def check_sheet(path: Path) -> None:
    review = Review.of(read_sheet(path).verdicts)
    assert not set(review.accepted) & set(review.rejected)


def write_seeds(folder: Path) -> None:
    """A small valid file of each format, for the fuzzer to start from."""
    vectors = np.float32([[0.5, -1e-5], [12.25, 3]])
    words, entries = Vocabulary(["Tür", "b"]), [Entry("door", "Tür", 0.5), Entry("a b", '"c", d')]
    for name in ("v.vec", "v.bin", "v.vec.gz"):
        write_vectors(Embeddings(words, vectors), folder / name)
    write_vectors(Embeddings(words, vectors, None, Subwords(vectors, 1, 3)), folder / "fasttext.bin")
    for name in ("g.txt", "g.csv", "g.tbx", "g.xlsx"):
        write_glossary(entries, folder / name, languages=("en", "de"))
    for name, content in {
        "glove.txt": "a 1.5 -2\nb 0.123456789 1e3\n",
        "languages.csv": "sep=;\nTitle\n\nEnglish;de-DE;fr\ndoor;Tür;porte\n",
        "review.csv": "term,translation,accept,offered\ndoor,Tür,yes,Tür\na,b;c,no,d\n",
    }.items():
        (folder / name).write_text(content, encoding="utf-8")
    for seed in folder.iterdir():
        choice = SUFFIXES.index(seed.suffix) if seed.suffix in SUFFIXES else 0
        seed.write_bytes(bytes([choice]) + seed.read_bytes())


def main() -> None:
    check = globals()[f"check_{sys.argv[1]}"]
    warnings.simplefilter("error", RuntimeWarning)
    warnings.simplefilter("ignore", RarelexWarning)

    def try_one(data: bytes) -> None:
        path = Path(scratch, "input" + SUFFIXES[sum(data[:1]) % len(SUFFIXES)])
        path.write_bytes(data[1:])
        with suppress(RarelexError):
            check(path)

    with tempfile.TemporaryDirectory() as scratch:
        write_seeds(Path(scratch, "seeds"))
        atheris.Setup([sys.argv[0], f"{scratch}/seeds", "-timeout=5", *sys.argv[2:]], try_one)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
