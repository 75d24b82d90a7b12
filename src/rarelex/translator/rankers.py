"""The rankers that a preset can name."""

from collections.abc import Sequence

import numpy as np

from rarelex.core import Supervision, progress
from rarelex.core.supervision import FEWEST_HELD_OUT
from rarelex.proposers.pool import column_prefixes, pool
from rarelex.proposers.proposer import LanguagePair, Proposer
from rarelex.proposers.suggestions import Suggestions
from rarelex.ranking import shipped
from rarelex.ranking.adapted import Adapted
from rarelex.ranking.learned import Learned
from rarelex.ranking.ranker import Ranker, right_rows
from rarelex.ranking.weighted import WeightedSum
from rarelex.translator.examples import held_out_examples

# Seeds are common words, often listed by machine, and say little about how to rank the answers for rare ones.
_WORTH_OF_A_SEED = 0.05
_SUGGESTIONS_TRIED = 400


def adapted_ranker(
    proposers: Sequence[Proposer], pair: LanguagePair, supervision: Supervision, seed: int
) -> Ranker:
    kinds = [kind for kind in dict.fromkeys(map(type, proposers)) if kind is not Suggestions]
    if pair.predates_shipped_ranker:
        return Learned.fit(held_out_examples(kinds, pair, supervision), seed)[0]
    ranker = Adapted.of(shipped.load("texts" if pair.texts else "vectors"))
    if len(supervision.unseen.answers) >= FEWEST_HELD_OUT:
        examples = held_out_examples(kinds, pair, supervision)
        asked = (supervision.typical + supervision.review.accepted).answers
        # Only the user's pairs can teach about a failed mapping, a further space or a new proposer.
        is_familiar = pair.useful_spaces and set(examples.table.columns) <= set(
            ranker.shipped.features.columns
        )
        worth = [_WORTH_OF_A_SEED if is_familiar and q not in asked else 1 for q in examples.table.queries]
        ranker = ranker.taught(examples, np.array(worth), seed)
    if suggested := list(supervision.suggested.answers):
        with progress("Weighing the suggestions"):
            # The texts can bear out only those for their own terms.
            tried = [term for term in suggested if pair.texts and pair.texts.source.count(term)] or suggested
            ranker = ranker.heeding(pool(proposers, tried[:: 1 + len(tried) // _SUGGESTIONS_TRIED]))
    return ranker


def weighted_sum(
    proposers: Sequence[Proposer], pair: LanguagePair, supervision: Supervision, seed: int
) -> Ranker:
    """Of each space's n-best list and the edit similarity. The weights are equal with nothing to tune on."""
    columns = [
        f"{name}.{'similarity' if name == 'lookalikes' else 'offer'}" for name in column_prefixes(proposers)
    ]
    if len(columns) == 1 or not supervision.unseen:
        return WeightedSum(columns, np.ones(len(columns), np.float32))
    with progress("Tuning the ensemble"):
        table = pool(proposers, list(supervision.unseen.answers))
        return WeightedSum.fit(table, right_rows(table, supervision.unseen), columns)
