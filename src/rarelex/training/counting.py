"""Vectors from counts: positive pointwise mutual information, reduced by a truncated SVD (Levy et al. 2015).

On a few hundred thousand words they align better than fastText's, and take a second to make.
"""

from typing import Any

import numpy as np
from scipy.sparse import csr_array, diags_array

from rarelex.core import Corpus, Embeddings, Floats, Ints, Subwords, unit
from rarelex.training.vectors import NGRAMS, embeddings_of, trained_rows

_DIMENSION, _SPARE_AXES, _ROUNDS = 100, 30, 4
_WINDOW = 8
# Rarer neighbours say little, and in a large text they would take most of the time.
_NEIGHBOURS = 20_000
_SMOOTHING = 0.75
# A pair that was seen this often counts for half, since chance inflates the information of rare pairs.
_DOUBT = 3
# How much a word's company is that of all its forms, rather than its own.
_POOLED = 0.55
_BUCKETS_PER_WORD = 4
_SPELLING_WEIGHT, _RARE = 5, 10


def count_vectors(corpus: Corpus) -> Embeddings:
    rows = trained_rows(corpus)
    numbers: dict[str, int] = {}
    lemmas = np.array(
        [numbers.setdefault(key, len(numbers)) for key in corpus.lemmas or corpus.vocabulary.keys]
    )
    company = _company(corpus, lemmas)
    of_all_forms = csr_array((np.ones(len(lemmas), np.float32), (lemmas, np.arange(len(lemmas))))) @ company
    profiles = (
        _POOLED * _information(of_all_forms)[lemmas[rows]] + (1 - _POOLED) * _information(company)[rows]
    )
    vectors = unit(_principal(profiles.astype(np.float32)))
    words = [key.encode() for key in corpus.vocabulary.keys_at(rows)]
    buckets = _buckets(words, vectors)
    sums, sizes = Subwords(buckets, *NGRAMS).sums(words)
    rarity = np.sqrt(_RARE / (_RARE + corpus.counts[rows, None]))
    vectors += _SPELLING_WEIGHT * rarity * sums / np.maximum(sizes, 1)
    return embeddings_of(corpus, rows, vectors, buckets)


def _company(corpus: Corpus, lemmas: Ints) -> Any:
    """(words, the commoner lemmas): how often one stands near the other, weighted by nearness."""
    is_word = corpus.is_word[corpus.tokens]
    words = corpus.tokens[is_word]
    sentences = np.repeat(np.arange(len(corpus), dtype=np.int32), np.diff(corpus.bounds))[is_word]
    size = len(lemmas)
    near = csr_array((size, size), dtype=np.float32)
    for distance in range(1, _WINDOW + 1):
        together = sentences[distance:] == sentences[:-distance]
        weights = np.full(together.sum(), 1 - (distance - 1) / _WINDOW, np.float32)
        near += csr_array((weights, (words[distance:][together], words[:-distance][together])), near.shape)
    pooling = csr_array((np.ones(size, np.float32), (np.arange(size), lemmas)))
    return (near + near.T) @ pooling[:, :_NEIGHBOURS]


def _information(counts: Any) -> Any:
    """Unit rows of log(P(neighbour | word) / P(neighbour)), where that is positive."""
    totals, shares = counts.sum(axis=1), counts.sum(axis=0) ** _SMOOTHING
    cells = counts.tocoo()
    values = np.log(cells.data / totals[cells.row] / shares[cells.col] * shares.sum())
    values *= cells.data / (cells.data + _DOUBT)
    kept = values > 0
    matrix = csr_array((values[kept], (cells.row[kept], cells.col[kept])), counts.shape)
    return diags_array(1 / np.sqrt((matrix * matrix).sum(axis=1) + 1e-9)) @ matrix


def _principal(matrix: Any) -> Floats:
    """U sqrt(S) of the largest singular values, by subspace iteration (Halko et al. 2011)."""
    basis = np.random.default_rng(0).standard_normal((matrix.shape[1], _DIMENSION + _SPARE_AXES), np.float32)
    for _ in range(_ROUNDS):
        basis = np.linalg.qr(matrix.T @ (matrix @ basis))[0]
    left, spread, _ = np.linalg.svd(matrix @ basis, full_matrices=False)
    reduced: Floats = (left * np.sqrt(spread))[:, :_DIMENSION]
    return reduced


def _buckets(words: list[bytes], vectors: Floats) -> Floats:
    """Each n-gram's vector is the mean of the words that have it, so that an unseen word gets one too."""
    size = _BUCKETS_PER_WORD * len(words)
    owners, hashes = Subwords(vectors, *NGRAMS).ngrams(words)
    holders = csr_array((np.ones(len(owners), np.float32), (hashes % size, owners)), (size, len(words)))
    means: Floats = holders @ (vectors - vectors.mean(axis=0)) / (holders.sum(axis=1)[:, None] + 1)
    return means
