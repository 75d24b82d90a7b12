"""From two sets of raw vectors to a shared space that can be searched."""

from dataclasses import replace

import numpy as np

from rarelex.data import Dictionary, Embeddings, Floats, Ints, progress
from rarelex.mapping import Alignment
from rarelex.proposers import Space
from rarelex.retrieval import RULES, fit_search

_TRIAL_WORDS = 10_000


def shared_space(
    source: Embeddings,
    target: Embeddings,
    alignment: Alignment,
    held_out: Dictionary,
    rule: str | None,
    solver: str,
    seed: int,
) -> tuple[Space, str]:
    """The space, and its retrieval rule: `rule`, or else the one that does best on the held-out pairs."""
    with progress("Mapping the vocabularies"):
        source = replace(source, vectors=alignment.source(source.vectors))
        target = replace(target, vectors=alignment.target(target.vectors))
    if rule is None:
        with progress("Choosing the retrieval rule"):
            pairs = held_out.rows(source.vocabulary, target.vocabulary)
            rule = _best_rule(source.vectors, target.vectors, pairs, seed) if len(pairs) else "csls"
    search = fit_search(rule, source.vectors, target.vectors, solver=solver, seed=seed)
    return Space(source, target, alignment.source, alignment.target, search), rule


def _best_rule(source: Floats, target: Floats, pairs: Ints, seed: int) -> str:
    """By mean reciprocal rank, which is steadier than P@1, on an even sample of both vocabularies."""
    samples = [
        np.union1d(np.linspace(0, len(side) - 1, _TRIAL_WORDS).astype(int), rows)
        for side, rows in zip((source, target), pairs.T, strict=True)
    ]
    queries, query_of_pair = np.unique(pairs[:, 0], return_inverse=True)

    def quality(rule: str) -> float:
        search = fit_search(rule, source[samples[0]], target[samples[1]], seed=seed)
        found = samples[1][search.best(source[queries], 10)[0]][query_of_pair] == pairs[:, 1:]
        best = np.zeros(len(queries))
        np.maximum.at(best, query_of_pair, found.any(axis=1) / (1 + found.argmax(axis=1)))
        return float(best.mean())

    return max(RULES, key=quality)
