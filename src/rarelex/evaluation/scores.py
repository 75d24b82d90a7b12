"""The figures of a set of test words."""

from collections.abc import Sequence
from dataclasses import dataclass

from rarelex.evaluation.hubness import Occurrence, occurrence
from rarelex.evaluation.records import DEPTH, Record
from rarelex.evaluation.statistics import Estimate, mean, share


@dataclass(frozen=True)
class Scores:
    """Shares are from 0 to 1, over all the words: one with no answer is wrong. `mrr` looks at ten answers.

    `copy` is the P@1 of answering every word with itself, and `coverage` the share of words that have a
    vector and a translation in the target vocabulary. `margin` is the mean over the covered words, if there
    are any.
    """

    words: int
    p_at_1: Estimate
    p_at_5: Estimate
    p_at_10: Estimate
    mrr: Estimate
    copy: float
    coverage: float
    margin: Estimate | None
    n_1: Occurrence
    n_10: Occurrence

    @classmethod
    def of(cls, records: Sequence[Record]) -> "Scores":
        ranks = [record.rank for record in records]
        margins = [record.margin for record in records if record.margin is not None]
        p_at_1, p_at_5, p_at_10 = (
            share([rank is not None and rank <= k for rank in ranks]) for k in (1, 5, DEPTH)
        )
        return cls(
            words=len(records),
            p_at_1=p_at_1,
            p_at_5=p_at_5,
            p_at_10=p_at_10,
            mrr=mean([1 / rank if rank else 0 for rank in ranks], 0, 1),
            copy=sum(record.copy_is_right for record in records) / len(records),
            coverage=sum(record.covered for record in records) / len(records),
            margin=mean(margins) if margins else None,
            n_1=occurrence(records, 1),
            n_10=occurrence(records, DEPTH),
        )
