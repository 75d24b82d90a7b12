"""word2vec (Mikolov et al. 2013) and fastText (Bojanowski et al. 2017), both by fastText's bindings."""

import json
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from rarelex.core import Embeddings, Floats, Ints, RarelexError, Subwords, Vocabulary, progress
from rarelex.core.corpus import Corpus

KINDS = ("fasttext-skipgram", "fasttext-cbow", "word2vec-skipgram", "word2vec-cbow")
MIN_COUNT = 3
NGRAMS = (3, 6)
_BUCKETS_PER_WORD = 3
_MOST_BUCKETS = 2_000_000
_LONGEST_WORD = 100
_MOST_DIMENSIONS = 2000
_TOKENS_TO_SEE = 30_000_000
_EPOCHS = (3, 25)


@dataclass(frozen=True)
class Training:
    """How to train one space. With no `epochs`, a small text gets more of them than a large one."""

    kind: str = KINDS[0]
    dimension: int = 100
    epochs: int | None = None

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise RarelexError(
                f"There are no vectors of the kind {self.kind!r}. Choose from {', '.join(KINDS)}."
            )
        if not 2 <= self.dimension <= _MOST_DIMENSIONS:
            raise RarelexError(
                f"The dimension is {self.dimension}, but must be from 2 to {_MOST_DIMENSIONS:,}."
            )
        if self.epochs is not None and self.epochs < 1:
            raise RarelexError(f"There are {self.epochs} epochs, but there must be at least 1.")

    def epochs_for(self, corpus: Corpus) -> int:
        return self.epochs or int(np.clip(round(_TOKENS_TO_SEE / len(corpus.written)), *_EPOCHS))

    def buckets_for(self, words: int) -> int:
        return min(_BUCKETS_PER_WORD * words, _MOST_BUCKETS) if self.kind.startswith("fasttext") else 0

    def bytes_needed(self, corpus: Corpus) -> int:
        """Input and output vectors, and one copy."""
        words = len(trained_rows(corpus))
        return 4 * self.dimension * (4 * words + 2 * self.buckets_for(words))


def train_vectors(
    corpus: Corpus, training: Training, label: str = "Training", threads: int | None = None
) -> Embeddings:
    """Vectors for the words seen `MIN_COUNT` times. Threads race, so only one gives the same result twice."""
    rows = trained_rows(corpus)
    family, objective = training.kind.split("-")
    shortest, longest = NGRAMS if family == "fasttext" else (0, 0)
    settings = {
        "model": objective,
        "dim": training.dimension,
        "epoch": training.epochs_for(corpus),
        "minCount": 1,
        "minn": shortest,
        "maxn": longest,
        "bucket": training.buckets_for(len(rows)),
        "label": "\t",  # No word starts with this, so none is taken for a label.
        "thread": threads or os.cpu_count(),
    }
    with TemporaryDirectory(prefix="rarelex-") as name:
        folder = Path(name)
        _write_text(corpus, rows, folder)
        _run(folder, json.dumps(settings), label)
        return embeddings_of(corpus, rows, np.load(folder / "vectors.npy"), np.load(folder / "buckets.npy"))


def trained_rows(corpus: Corpus) -> Ints:
    """The rows of the corpus's vocabulary that get a vector."""
    short = np.array([len(key) <= _LONGEST_WORD for key in corpus.vocabulary.keys], dtype=bool)
    return np.flatnonzero(corpus.is_word & short & (corpus.counts >= MIN_COUNT))


def embeddings_of(corpus: Corpus, rows: Ints, vectors: Floats, buckets: Floats) -> Embeddings:
    """Name the vectors of these rows. A word that never stood beside another may have none."""
    learned = vectors.any(axis=1)
    rows = rows[learned]
    words = Vocabulary(corpus.vocabulary.words_at(rows), corpus.vocabulary.keys_at(rows))
    subwords = Subwords(buckets, *NGRAMS) if len(buckets) else None
    return Embeddings(words, vectors[learned], corpus.counts[rows], subwords)


def _write_text(corpus: Corpus, rows: Ints, folder: Path) -> None:
    words = [corpus.vocabulary.keys[row].replace(" ", "_") for row in rows.tolist()]
    (folder / "words").write_text("\n".join(words), encoding="utf-8")
    spelt = np.full(len(corpus.vocabulary), "", dtype=object)
    spelt[rows] = [f"{word} " for word in words]
    with (folder / "text").open("w", encoding="utf-8") as file:
        for start, stop in pairwise(corpus.bounds.tolist()):
            file.write("".join(spelt[corpus.tokens[start:stop]].tolist()) + "\n")


def _run(folder: Path, settings: str, label: str) -> None:
    command = [sys.executable, "-P", str(Path(__file__).with_name("trainer.py")), settings]
    done, last = 0.0, ""
    with (
        progress(label, 100) as advance,
        subprocess.Popen(
            command, cwd=folder, stderr=subprocess.PIPE, encoding="utf-8", errors="replace"
        ) as child,
    ):
        try:
            for line in child.stderr or ():
                if report := re.match(r"Progress: *([\d.]+)%", line):
                    advance(float(report[1]) - done)
                    done = float(report[1])
                elif line.strip():
                    last = line.strip()
        except BaseException:
            child.kill()
            raise
    if child.returncode:
        raise RarelexError(
            f"fastText stopped with status {child.returncode} after saying {last!r}. "
            f"Check that memory and the temporary folder ({folder.parent}) have room."
        )
