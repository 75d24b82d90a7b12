"""The rankers that a preset can name."""

from collections.abc import Sequence

import numpy as np

from rarelex.core import Supervision, progress
from rarelex.core.supervision import FEWEST_HELD_OUT
from rarelex.proposers.pool import column_prefixes, pool
from rarelex.proposers.proposer import LanguagePair, Proposer
from rarelex.proposers.vectors.neighbours import Vectors
from rarelex.ranking.learned import Learned
from rarelex.ranking.ranker import Ranker, right_rows
from rarelex.ranking.weighted import WeightedSum
from rarelex.translator.examples import held_out_examples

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


def learned_ranker(
    proposers: Sequence[Proposer], pair: LanguagePair, supervision: Supervision, seed: int
) -> Ranker:
    if len(supervision.unseen.answers) < FEWEST_HELD_OUT:
        return _fixed_ranker(proposers)
    return Learned.fit(held_out_examples(dict.fromkeys(map(type, proposers)), pair, supervision), seed)


def _fixed_ranker(proposers: Sequence[Proposer]) -> WeightedSum:
    """The spaces whose alignment worked share a weight of 1."""
    named = dict(zip(column_prefixes(proposers), proposers, strict=True))
    spaces = {name: proposer.space for name, proposer in named.items() if isinstance(proposer, Vectors)}
    trusted = [name for name, space in spaces.items() if space.worked] or list(spaces)
    weights = {column: weight for column, weight in _WEIGHTS.items() if column.partition(".")[0] in named}
    weights |= {f"{name}.score": 1 / len(trusted) for name in trusted}
    return WeightedSum(list(weights), np.array(list(weights.values()), np.float32))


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
