"""From two sets of raw vectors to a shared space that can be searched."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from rarelex import mapping
from rarelex.data import Dictionary, Embeddings, Floats, Ints, Lessons, progress, warn
from rarelex.pipeline.recipes import Recipe
from rarelex.proposers import Space
from rarelex.retrieval import RULES, fit_search

_TRIAL_WORDS, _TRIAL_PAIRS = 3000, 3000
# On a sample the rules differ by little more than noise. At full size CSLS is the cheapest that removes hubs.
_HEAD_START = 0.01
_FEWEST_CHECKED = 30
_ENOUGH_LINKED = 100
# Chance is near 0 and alignments that work score 0.3 to 0.9, so the exact place of this line matters little.
_WORKING_AT_10 = 0.1


class Aligned(NamedTuple):
    space: Space
    mined: Dictionary
    facts: dict[str, Any]


def align_spaces(
    source: Embeddings, target: Embeddings, lessons: Lessons, recipe: Recipe, seed: int, linked: int = 0
) -> Aligned:
    """Map both sides into one space, fit its retrieval rule, and find out whether it worked.

    `linked` of the taught pairs came from matched sentences.
    """
    pairs, start = lessons.taught.rows(source.vocabulary, target.vocabulary), "seeds"
    if linked:
        start = "seeds and matched sentences" if len(lessons.taught) > linked else "matched sentences"
    if not lessons.taught:
        pairs, start = mapping.start_without_seeds(source, target, seed=seed)
    self_learning = recipe.self_learning or not lessons.taught
    alignment = mapping.align(source, target, pairs, recipe.mapping, self_learning=self_learning, seed=seed)
    with progress("Mapping the vocabularies"):
        left = replace(source, vectors=alignment.source(source.vectors))
        right = replace(target, vectors=alignment.target(target.vectors))
    unseen = lessons.unseen.rows(source.vocabulary, target.vocabulary)
    rule = recipe.retrieval or _best_rule(left.vectors, right.vectors, unseen, seed)
    search = fit_search(rule, left.vectors, right.vectors, solver=recipe.solver, seed=seed)
    if recipe.open_vocabulary:
        search = replace(search, penalty=search.penalty + _rarity(len(right)))
    facts: dict[str, Any] = {
        "start": start,
        "pairs": len(pairs),
        "retrieval": rule,
        "tuned": alignment.settings,
    }
    if len(np.unique(unseen[:, 0])) >= _FEWEST_CHECKED:
        places = _places(search.best(left.vectors[np.unique(unseen[:, 0])], 10)[0], unseen)
        at_10 = float(np.mean(places <= 10))
        facts |= {
            "held_out_words": len(places),
            "p_at_10": round(at_10, 4),
            "worked": at_10 >= _WORKING_AT_10,
        }
    else:
        agreement = mapping.agreement(source, target, alignment)
        facts |= {"agreement": round(agreement, 4), "worked": agreement >= mapping.WORKING_AGREEMENT}
    if not facts["worked"] and linked >= _ENOUGH_LINKED:
        warn(f"{verdict(facts)} Trust only the translations whose origin is context.")
    elif not facts["worked"]:
        warn(f"{verdict(facts)} Do not trust these translations. Give more seeds, or vectors from more text.")
    sources, targets = source.vocabulary.keys, target.vocabulary.keys
    mined = Dictionary(
        [sources[i] for i in alignment.mined[:, 0]], [targets[j] for j in alignment.mined[:, 1]]
    )
    return Aligned(Space(left, right, alignment.source, alignment.target, search), mined, facts)


def verdict(facts: dict[str, Any]) -> str:
    """Whether an alignment worked, in a sentence."""
    if "agreement" in facts:
        evidence = (
            f"the spaces' agreement is {facts['agreement']:.2f}, where {mapping.WORKING_AGREEMENT} is needed"
        )
    else:
        share, words = facts["p_at_10"], facts["held_out_words"]
        evidence = f"{share:.0%} of {words:,} held-out words have a right answer among their 10 neighbours"
    return f"The alignment {'worked' if facts['worked'] else 'FAILED'}: {evidence}."


def _rarity(size: int) -> Floats:
    """A prior: most of a vocabulary is rare words, and few of them are anyone's translation."""
    return 0.02 * np.log1p(np.arange(size, dtype=np.float32) / 3000)


def _best_rule(source: Floats, target: Floats, pairs: Ints, seed: int) -> str:
    """By mean reciprocal rank, which is steadier than P@1, on an even sample of both vocabularies."""
    if len(pairs) < _FEWEST_CHECKED:
        return "csls"
    pairs = pairs[:_TRIAL_PAIRS]
    rows, columns = (
        np.union1d(np.linspace(0, len(side) - 1, _TRIAL_WORDS).astype(int), held_out)
        for side, held_out in zip((source, target), pairs.T, strict=True)
    )

    def quality(rule: str) -> float:
        search = fit_search(rule, source[rows], target[columns], seed=seed)
        found = columns[search.best(source[np.unique(pairs[:, 0])], 10)[0]]
        return float(np.mean(1 / _places(found, pairs)))

    with progress("Choosing the retrieval rule"):
        return max(RULES, key=lambda rule: quality(rule) + _HEAD_START * (rule == "csls"))


def _places(found: Ints, pairs: Ints) -> Floats:
    """For each distinct source row of `pairs`, ascending, its first right place in `found`, or infinity."""
    query = np.unique(pairs[:, 0], return_inverse=True)[1]
    hits = found[query] == pairs[:, 1:]
    places = np.full(len(found), np.inf)
    np.minimum.at(places, query, np.where(hits.any(axis=1), hits.argmax(axis=1) + 1, np.inf))
    return places
