"""From two sets of raw vectors to a shared space that can be searched."""

from dataclasses import replace
from typing import Any

import numpy as np

from rarelex import mapping
from rarelex.core import Dictionary, Embeddings, Floats, Ints, Supervision, progress
from rarelex.jobs.fitting.verdict import FEWEST_CHECKED, on_held_out, places, unsupervised
from rarelex.mapping.space import Space
from rarelex.retrieval import RULES, Search, fit_penalty, fit_search
from rarelex.translator.settings import Settings

_TRIAL_WORDS, _TRIAL_PAIRS = 3000, 3000
# On a sample the rules differ by little more than noise. At full size CSLS is the cheapest that removes hubs.
_HEAD_START = 0.01
_ENOUGH_SEEDS = 300


def align_spaces(
    source: Embeddings, target: Embeddings, supervision: Supervision, settings: Settings
) -> tuple[Space, Dictionary]:
    """Map both sides into one space, and find out whether that worked. Also gives the pairs that it mined."""
    seed = settings.seed
    pairs, start = _first_pairs(source, target, supervision, settings)
    alignment = mapping.align(
        source,
        target,
        pairs,
        settings.mapping,
        self_learning=settings.self_learning,
        seed=seed,
        exact=settings.passes == "exact",
    )
    with progress("Mapping the vocabularies"):
        left = replace(source, vectors=alignment.source(source.vectors))
        right = replace(target, vectors=alignment.target(target.vectors))
    unseen = supervision.unseen.rows(source.vocabulary, target.vocabulary)
    rule = settings.retrieval or _best_rule(left.vectors, right.vectors, unseen, seed)
    with progress(f"Preparing {rule} retrieval"):
        search = _search(left.vectors, right.vectors, rule, settings)
    facts: dict[str, Any] = {
        "start": start,
        "pairs": len(pairs),
        "retrieval": rule,
        "tuned": alignment.settings,
    }
    facts |= on_held_out(search, left.vectors, unseen) or unsupervised(source, target, alignment)
    sources, targets = source.vocabulary.keys, target.vocabulary.keys
    mined = Dictionary(
        [sources[i] for i in alignment.mined[:, 0]], [targets[j] for j in alignment.mined[:, 1]]
    )
    return Space(
        left, right, alignment.source, alignment.target, search, facts, source.vectors, target.vectors
    ), mined


def _first_pairs(
    source: Embeddings, target: Embeddings, supervision: Supervision, settings: Settings
) -> tuple[Ints, str]:
    pairs = supervision.taught.rows(source.vocabulary, target.vocabulary)
    if not len(pairs):
        return mapping.start_without_seeds(source, target, seed=settings.seed)
    given = {"seeds": supervision.seeds, "matched sentences": supervision.linked}
    start = " and ".join(name for name, known in given.items() if known)
    if settings.self_learning and len(pairs) < _ENOUGH_SEEDS:
        more = mapping.supplemented(source, target, pairs)
        if len(more) > len(pairs):
            return more, f"{start} and identical strings"
    return pairs, start


def _search(source: Floats, target: Floats, rule: str, settings: Settings) -> Search:
    """The papers' presets are baselines, so they search exactly: an index would cost them half a point."""
    is_baseline, seed = settings.defaults.baseline, settings.seed
    if settings.solver == "fast" or (settings.solver == "auto" and not is_baseline):
        search = fit_search(rule, source, target, solver=settings.passes, seed=seed)
    else:
        search = Search(target, fit_penalty(rule, source, target, solver=settings.passes, seed=seed).values)
    if is_baseline:
        return search
    # A prior: most of a vocabulary is rare words, and few of them are anyone's translation.
    rarity = 0.02 * np.log1p(np.arange(len(target), dtype=np.float32) / 3000)
    return replace(search, penalty=search.penalty + rarity)


def _best_rule(source: Floats, target: Floats, pairs: Ints, seed: int) -> str:
    """By mean reciprocal rank, which is steadier than P@1, on an even sample of both vocabularies."""
    if len(pairs) < FEWEST_CHECKED:
        return "csls"
    pairs = pairs[:_TRIAL_PAIRS]
    rows, columns = (
        np.unique(np.linspace(0, len(side) - 1, size).astype(int))
        for side, size in ((source, 2 * _TRIAL_WORDS), (target, _TRIAL_WORDS))
    )
    # Not the queries too: the samples would then match nearly one to one, which flatters Hubless NN.
    columns = np.union1d(columns, pairs[:, 1])

    def quality(rule: str) -> float:
        search = fit_search(rule, source[rows], target[columns], seed=seed)
        found = columns[search.best(source[np.unique(pairs[:, 0])], 10)[0]]
        return float(np.mean(1 / places(found, pairs)))

    with progress("Choosing the retrieval rule"):
        return max(RULES, key=lambda rule: quality(rule) + _HEAD_START * (rule == "csls"))
