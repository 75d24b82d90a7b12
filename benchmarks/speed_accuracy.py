"""What the fast paths cost in accuracy, and the synthetic check of Huang, Qiu and Church (2019).

    python benchmarks/speed_accuracy.py --data DIR --vectors DIR --cache DIR [--rows NAME...]

P@1 is over the words of the long-tail dev set and the MUSE dictionary that are neither seeds nor test
words, and that have a translation with a vector.
"""

from argparse import Namespace

import numpy as np
from speed_setup import mapped, parser

from rarelex.core import unit
from rarelex.engine import Similarity
from rarelex.retrieval import Search, fit_penalty, fit_search
from rarelex.retrieval.penalties import EPSILON, NEIGHBOURS
from rarelex.retrieval.sinkhorn import sinkhorn


def p_at_1(words: np.ndarray, answers: np.ndarray, pairs: np.ndarray) -> str:
    return f"{100 * np.isin(words * 2**32 + answers, pairs @ [2**32, 1]).mean():.2f}"


def solvers(options: Namespace) -> None:
    source, target = (mapped(options, side)[:30_000] for side in ("source", "target"))
    pairs = mapped(options, "pairs")
    words = np.unique(pairs[(pairs < 30_000).all(axis=1), 0])
    for rule in ("csls", "isf", "hnn"):
        searches = (fit_search(rule, source, target, solver=solver) for solver in ("exact", "fast"))
        exact, fast = (p_at_1(words, search.best(source[words], 1)[0][:, 0], pairs) for search in searches)
        print(f"{rule}, 30,000 a side, {len(words):,} words: exact {exact}, fast {fast}")


def full(options: Namespace) -> None:
    """Exact penalties are computed only for contenders: those of a word's best 5 within 0.03 of its best."""
    source, target, pairs = (mapped(options, name) for name in ("source", "target", "pairs"))
    words = np.unique(pairs[:, 0])[::5]
    search = fit_search("csls", source, target)
    indexed, flat = (s.best(source[words], 10)[0] for s in (search, Search(target, search.penalty)))
    recall = (indexed[:, :, None] == flat[:, None]).any(axis=1).mean()
    exact, fast = (p_at_1(words, found[:, 0], pairs) for found in (flat, indexed))
    print(f"search, all targets, {len(words):,} words: exact {exact}, indexed {fast}, recall {recall:.3f}")
    for rule in ("csls", "isf"):
        penalty = search.penalty if rule == "csls" else fit_penalty(rule, source, target).values
        found, scores = Search(target, penalty, search.index).best(source[words], 5)
        close = (scores > scores[:, :1] - 0.03) & (scores[:, 1:2] > scores[:, :1] - 0.03)
        similarity = Similarity(target[found[close]], source)
        true = similarity.logsumexp(EPSILON) if rule == "isf" else similarity.top_k(NEIGHBOURS)[1].mean(1) / 2
        rescored = np.full_like(scores, -np.inf)
        rescored[close] = scores[close] + penalty[found[close]] - true
        best = rescored.argmax(axis=1)
        exact, fast = (p_at_1(words, found[np.arange(len(words)), place], pairs) for place in (best, 0))
        print(f"{rule}, all words: exact {exact}, fast {fast}")


def synthetic(options: Namespace) -> None:
    """Squared distance at epsilon 0.1 is the inner product, less half the squared lengths, at 0.05."""
    random = np.random.default_rng(0)
    source, target = unit(random.uniform(-1, 1, (10_000, 300))) + random.normal(0, 0.1, (2, 10_000, 300))
    similarity, lengths = Similarity(source, target), [(side**2).sum(axis=1) / 2 for side in (source, target)]
    for rule, penalty, published in (
        ("nn", lengths[1], 51.7),
        ("isf", similarity.T.logsumexp(0.05, lengths[0]), 73.8),
        ("hnn", sinkhorn(similarity, 0.05).values, 78.9),
    ):
        right = similarity.top_k(1, penalty)[0][:, 0] == np.arange(len(source))
        print(f"synthetic, {rule}: {100 * right.mean():.1f}, published {published}")


if __name__ == "__main__":
    rows = {job.__name__: job for job in (solvers, full, synthetic)}
    arguments = parser(__doc__)
    arguments.add_argument("--rows", nargs="+", choices=rows, default=list(rows))
    options = arguments.parse_args()
    for name in options.rows:
        rows[name](options)
