"""Target words that are retrieved far too often (Huang et al. 2020, section 2.3)."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from rarelex.evaluation.records import Record

TAIL_FROM = 2


@dataclass(frozen=True)
class Occurrence:
    """N_k(y) counts the test words that have target y among their k best answers.

    `histogram` pairs each value of N_k above 0 with how many targets have it. `tail` is T_2(N_k), the number
    of targets whose N_k is above 2.
    """

    k: int
    histogram: Sequence[tuple[int, int]]
    tail: int


def occurrence(records: Sequence[Record], k: int) -> Occurrence:
    retrieved = Counter(answer for record in records for answer in record.answers[:k])
    histogram = sorted(Counter(retrieved.values()).items())
    return Occurrence(k, histogram, sum(targets for times, targets in histogram if times > TAIL_FROM))


def hubs(records: Sequence[Record]) -> dict[str, list[str]]:
    """Each target that is the wrong first answer to over two test words, with those words; worst first."""
    misled: dict[str, list[str]] = {}
    for record in records:
        if record.answers and not record.right:
            misled.setdefault(record.answers[0], []).append(record.source)
    worst = sorted(misled, key=lambda target: (-len(misled[target]), target))
    return {target: misled[target] for target in worst if len(misled[target]) > TAIL_FROM}
