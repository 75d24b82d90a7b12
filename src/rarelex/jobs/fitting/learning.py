"""A ranker trained on words that neither the mapping nor the proposers learned from."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from rarelex.core import Candidates, Dictionary, Lessons, Proposer, progress
from rarelex.engine.threads import in_parallel
from rarelex.jobs.fitting.holdout import FEWEST
from rarelex.jobs.fitting.materials import Materials
from rarelex.proposers import Vectors, column_prefixes, pool
from rarelex.ranking import Learned, Ranker, WeightedSum, right_rows

FOLDS = 2
_MOST_EXAMPLES = 6000
_UNSEEN_SHARE, _ENOUGH_UNSEEN = 0.25, 350
# For too few held-out words to learn from.
_WEIGHTS = {
    "spelling.respelt": 0.2,
    "spelling.place": 0.05,
    "spelling.same": 0.03,
    "relatives.stem": 0.3,
    "relatives.place": 0.1,
    "compounds.both_covered": 0.1,
    "context.share": 1.0,
}


class Learning(NamedTuple):
    """`calibration` says what the confidence was calibrated on, and is None where there is none."""

    proposers: tuple[Proposer, ...]
    ranker: Ranker
    calibration: dict[str, Any] | None


def learn(materials: Materials, lessons: Lessons, seed: int) -> Learning:
    with progress("Learning spellings, affixes and compounds"):
        proposers = materials.proposers(lessons.taught + lessons.unseen)
    if len(lessons.unseen.answers) < FEWEST:
        return Learning(proposers, _fixed_ranker(proposers), None)
    table = cross_fitted(materials, lessons)
    on_dev = len(lessons.dev.answers) >= FEWEST
    typical = np.array([not on_dev or query in lessons.dev.answers for query in table.queries])
    ranker, hits = Learned.fit(table, right_rows(table, labels(lessons)), typical, seed)
    calibration = {
        "on": "dev pairs" if on_dev else "held-out seeds",
        "words": int(typical.sum()),
        "p_at_1": round(float(hits[typical].mean()), 4),
    }
    return Learning(proposers, ranker, calibration)


def _fixed_ranker(proposers: Sequence[Proposer]) -> WeightedSum:
    """The spaces whose alignment worked share a weight of 1."""
    named = dict(zip(column_prefixes(proposers), proposers, strict=True))
    spaces = {name: proposer.space for name, proposer in named.items() if isinstance(proposer, Vectors)}
    trusted = [name for name, space in spaces.items() if space.worked] or list(spaces)
    weights = {column: weight for column, weight in _WEIGHTS.items() if column.partition(".")[0] in named}
    weights |= {f"{name}.score": 1 / len(trusted) for name in trusted}
    return WeightedSum(list(weights), np.array(list(weights.values()), np.float32))


def labels(lessons: Lessons) -> Dictionary:
    """The pairs that the ranker should put first: dev as it is, and the held-out seeds less their padding.

    Seed dictionaries made by machine list the untranslated word beside real translations, and every
    inflection. A ranker that took those for good answers would copy rare words and inflect them at random.
    """
    kept = []
    for source, targets in lessons.held_out.answers.items():
        real = [target for target in targets if target != source] or targets
        kept += [(source, target) for target in real if not {target[:-1], target[:-2]} & set(real)]
    return lessons.dev + Dictionary.of(kept)


def cross_fitted(materials: Materials, lessons: Lessons) -> Candidates:
    """Candidates for the held-out words, each fold's from proposers that learned from the other folds."""
    words = [word for word in lessons.unseen.answers if word.strip()][:_MOST_EXAMPLES]
    materials = _with_rare_words(materials, lessons, words)

    def translated(fold: slice) -> Candidates:
        known = lessons.taught + lessons.unseen.without(set(words[fold]))
        return pool(materials.proposers(known), words[fold])

    with progress("Translating the held-out words"):
        folds = [slice(start, None, FOLDS) for start in range(FOLDS)]
        return Candidates.stacked(list(in_parallel(translated, folds)))


def _with_rare_words(materials: Materials, lessons: Lessons, words: list[str]) -> Materials:
    """Seeds have vectors and many queries have none, so some held-out seeds lose theirs here.

    The translations of every other one leave the target vocabulary too.
    """
    source, held_out = materials.spaces[0].source.vocabulary, lessons.held_out.answers
    wanted = min(int(_UNSEEN_SHARE * len(words)), _ENOUGH_UNSEEN) - sum(word not in source for word in words)
    # Long words, as the rare ones are.
    longest_first = sorted((word for word in held_out if word in source), key=len, reverse=True)
    hidden = longest_first[: max(2 * wanted, 0) : 2]
    targets = {target for word in hidden[::2] for target in held_out[word]}
    return materials.hiding(hidden, targets) if hidden else materials
