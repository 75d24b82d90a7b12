"""Huang et al.'s retrieval rules once more, by the textbook formulas on a whole matrix (4 GB).

Where a claim fails, this tells a finding from a fault in the tiles or the fast solvers.
"""

import numpy as np
from papers_store import Store

from rarelex.core import Dictionary, Embeddings, Floats
from rarelex.evaluation import split
from rarelex.formats.terms.dictionaries import read_dictionary
from rarelex.formats.vectors.files import read_vectors
from rarelex.jobs.margins import translations
from rarelex.mapping import align
from rarelex.retrieval import fit_search

WORDS, STEPS = 30_000, 30
EPSILON, NEIGHBOURS = 1 / 30, 10

# P@1 over all test words, their most frequent third and their rarest, by rule and implementation.
Figures = dict[tuple[str, str], list[float]]


def controls(store: Store) -> dict[str, Figures]:
    def halves() -> Figures:
        first, second = (store.trained("en", "word2vec-skipgram", half).head(WORDS) for half in (1, 2))
        return _compare(first, second, Dictionary(first.vocabulary.words, first.vocabulary.words), False)

    def german() -> Figures:
        english, german = (
            read_vectors(store.vectors / f"{name}.vec", max_words=WORDS) for name in ("en", "de")
        )
        return _compare(english, german, read_dictionary(store.data / "muse/en-de.txt"), True)

    return {"en-en": store.step("control.en-en", halves), "en-de": store.step("control.en-de", german)}


def _compare(first: Embeddings, second: Embeddings, gold: Dictionary, bilingual: bool) -> Figures:
    pairs = gold.rows(first.vocabulary, second.vocabulary)
    right = translations(pairs)
    words = split(np.array(sorted(right)), bilingual=bilingual, seed=0)
    alignment = align(first, second, pairs[np.isin(pairs[:, 0], words.seeds[1])], "procrustes")
    source, target = alignment.source(first.vectors), alignment.target(second.vectors)
    queries = source[words.test]

    def accuracy(best: np.ndarray) -> list[float]:
        hits = np.array([answer in right[row] for row, answer in zip(words.test, best, strict=True)])
        third = len(hits) // 3
        return [hits.mean(), hits[:third].mean(), hits[-third:].mean()]

    figures = {}
    for rule, penalty in _dense_penalties(source, target).items():
        best = [(block @ target.T - penalty).argmax(axis=1) for block in np.array_split(queries, 20)]
        figures[rule, "dense"] = accuracy(np.concatenate(best))
        search = fit_search(rule, source, target, solver="fast")
        figures[rule, "fast"] = accuracy(search.best(queries, 1)[0][:, 0])
    return figures


def _dense_penalties(source: Floats, target: Floats) -> dict[str, Floats]:
    matrix = target @ source.T
    csls = np.array([np.partition(row, -NEIGHBOURS)[-NEIGHBOURS:].mean() / 2 for row in matrix])
    matrix /= EPSILON
    kernel = np.exp(matrix, out=matrix)
    scale = np.ones(len(target), np.float32)
    for _ in range(STEPS):
        scale = 1 / (kernel @ (1 / (scale @ kernel)))
    return {"nn": np.zeros_like(csls), "csls": csls, "hnn": -EPSILON * np.log(scale)}
