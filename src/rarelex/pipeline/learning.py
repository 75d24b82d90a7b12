"""The default preset's proposers, and a ranker trained on words that they did not learn from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from rarelex.data import Candidates, Dictionary, Lessons, Proposer, progress
from rarelex.proposers import (
    Affixes,
    Compounds,
    Endings,
    Joints,
    Lexicon,
    Ngrams,
    Relatives,
    Shapes,
    Space,
    Spelling,
    Transducer,
    Vectors,
    letter_model,
    pool,
)
from rarelex.ranking import Learned, Ranker, WeightedSum, right_rows

FOLDS = 2
FEWEST_EXAMPLES = 100
MOST_EXAMPLES = 6000
# For too few held-out words to learn from.
_WEIGHTS = {
    "vectors.score": 1.0,
    "spelling.respelt": 0.3,
    "relatives.stem": 0.1,
    "compounds.both_covered": 0.2,
}
_CONTEXT_WEIGHTS = {"context.share": 1.0}


@dataclass(frozen=True)
class Materials:
    """What the proposers are made from. `fixed` are proposers that know only the taught pairs."""

    spaces: Sequence[Space]
    mined: Dictionary
    fixed: Sequence[Proposer] = ()

    @cached_property
    def monolingual(self) -> tuple[Joints, Ngrams]:
        target = self.spaces[0].target.vocabulary
        return Joints.fit(target), letter_model(target)

    def proposers(self, known: Dictionary, spaces: Sequence[Space]) -> tuple[Proposer, ...]:
        answers = self.mined.answers | known.answers
        pairs = [(source, target) for source, targets in answers.items() for target in targets]
        target, (joints, letters) = spaces[0].target.vocabulary, self.monolingual
        transducer = Transducer.fit(pairs)
        lexicon = Lexicon(spaces[0], known, transducer)
        return (
            *self.fixed,
            *map(Vectors, spaces),
            Spelling(transducer, target),
            Compounds(lexicon, joints),
            Relatives(lexicon, Affixes.fit(answers)),
            Shapes(letters, Endings.fit(pairs), target),
        )


def learn(
    materials: Materials, lessons: Lessons, seed: int
) -> tuple[tuple[Proposer, ...], Ranker, dict[str, Any] | None]:
    """The proposers, their ranker, and what its confidence was calibrated on."""
    unseen = lessons.unseen
    with progress("Learning spellings, affixes and compounds"):
        proposers = materials.proposers(lessons.taught + unseen, materials.spaces)
    if len(unseen.answers) < FEWEST_EXAMPLES:
        weights = _WEIGHTS | (_CONTEXT_WEIGHTS if materials.fixed else {})
        return proposers, WeightedSum(list(weights), np.array(list(weights.values()), np.float32)), None
    table = cross_fitted(materials, lessons, seed)
    on_dev = len(lessons.dev.answers) >= FEWEST_EXAMPLES
    typical = np.array([not on_dev or query in lessons.dev.answers for query in table.queries])
    ranker, hits = Learned.fit(table, right_rows(table, unseen), typical, seed)
    calibration = {
        "on": "dev pairs" if on_dev else "held-out seeds",
        "words": int(typical.sum()),
        "p_at_1": round(float(hits[typical].mean()), 4),
    }
    return proposers, ranker, calibration


def cross_fitted(materials: Materials, lessons: Lessons, seed: int) -> Candidates:
    """Candidates for the held-out words, each fold's from proposers that learned from the other folds."""
    unseen = lessons.unseen
    words, tables = list(unseen.answers)[:MOST_EXAMPLES], []
    with progress("Translating the held-out words", FOLDS) as advance:
        for fold in range(FOLDS):
            queries = words[fold::FOLDS]
            known = lessons.taught + unseen.without(set(queries))
            tables.append(pool(materials.proposers(known, materials.spaces), queries))
            advance(1)
    return Candidates.stacked(tables)
