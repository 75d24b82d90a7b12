"""The four rules, each as one penalty a target, with S = cosine(source, target).

nn    0
csls  half the mean of the target's 10 largest S (Conneau et al. 2018)
isf   epsilon * log sum exp(S / epsilon) over the sources (inverted softmax, Smith et al. 2017)
hnn   the target's dual potential in entropic optimal transport (Hubless NN, Huang et al. 2019)
"""

import numpy as np

from rarelex.core import Floats, RarelexError
from rarelex.engine import Index, Similarity, repays_an_index
from rarelex.retrieval.sinkhorn import Penalty, sinkhorn

RULES = ("nn", "csls", "isf", "hnn")
SOLVERS = ("auto", "exact", "fast")
EPSILON = 1 / 30
NEIGHBOURS = 10
# The fast solver's Sinkhorn steps. More steps cost time, and translate no better.
FAST_STEPS = 3


def solver_for(solver: str, device: str, scheduler: str | None) -> str:
    """The index runs on this machine's cores alone, so `auto` means `exact` on a GPU or a cluster."""
    return "exact" if solver == "auto" and (device != "cpu" or scheduler is not None) else solver


def fit_penalty(
    rule: str,
    source: Floats,
    target: Floats,
    *,
    solver: str = "auto",
    seed: int = 0,
    target_index: Index | None = None,
) -> Penalty:
    """The penalty for unit rows. The solver `auto` is exact unless that would be slow.

    `target_index` spares the fast solver from building its own.
    """
    for kind, name, names in (("retrieval rule", rule, RULES), ("solver", solver, SOLVERS)):
        if name not in names:
            raise RarelexError(f"There is no {kind} {name!r}. Expected one of {', '.join(names)}.")
    if rule == "nn" or len(source) == 0 or len(target) == 0:
        return Penalty(np.zeros(len(target), np.float32))
    if solver == "fast" or (solver == "auto" and repays_an_index(source, target)):
        return _fast(rule, source, target, seed, target_index)
    return _exact(rule, Similarity(source, target))


def _exact(rule: str, similarity: Similarity) -> Penalty:
    if rule == "csls":
        return Penalty(similarity.T.top_k(NEIGHBOURS)[1].mean(axis=1) / 2)
    if rule == "isf":
        return Penalty(similarity.T.logsumexp(EPSILON))
    return sinkhorn(similarity, EPSILON)


def _fast(rule: str, source: Floats, target: Floats, seed: int, target_index: Index | None) -> Penalty:
    sources, of_sources = Index.build(source, seed), np.zeros(len(source), np.float32)
    if rule == "csls":
        _, best = sources.top_k(target, min(NEIGHBOURS, len(source)), of_sources, 16)
        return Penalty(best.mean(axis=1) / 2)
    if rule == "isf":
        return Penalty(sources.logsumexp(target, EPSILON, of_sources, 96))
    targets = target_index or Index.build(target, seed)
    for _ in range(FAST_STEPS - 1):
        # Errors in these passes average out in the last, so they may be rougher.
        of_targets = sources.logsumexp(target, EPSILON, of_sources, 8)
        of_sources = targets.logsumexp(source, EPSILON, of_targets, 8)
    values = sources.logsumexp(target, EPSILON, of_sources, 32)
    return Penalty(values - values.mean(), converged=False)
