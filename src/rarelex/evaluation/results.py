"""One system on one test set."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any

from rarelex.evaluation.calibration import Reliability, calibration
from rarelex.evaluation.hubness import hubs
from rarelex.evaluation.records import ERROR_KINDS, Record, spelt_alike
from rarelex.evaluation.scores import Scores
from rarelex.evaluation.statistics import Comparison, compare

_SUBSETS: dict[str, Callable[[Record], bool]] = {
    "covered": lambda record: record.covered,
    "copy_is_wrong": lambda record: not record.copy_is_right,
    "seen": lambda record: record.seen,
    "unseen": lambda record: not record.seen,
}


@dataclass(frozen=True, eq=False)
class Evaluation:
    """One record for each test word, and the figures that derive from them.

    `band_names` go from frequent to rare. `signature` names the data and the settings behind the figures.
    `against` is a second system on the same words.
    """

    records: Sequence[Record] = field(repr=False)
    band_names: Sequence[str] = field(repr=False)
    signature: str
    against: "Evaluation | None" = field(default=None, repr=False)

    @cached_property
    def scores(self) -> Scores:
        """Over all the test words."""
        return Scores.of(self.records)

    @cached_property
    def bands(self) -> dict[str, Scores]:
        """For each frequency band that holds a test word."""
        members: dict[str, list[Record]] = {name: [] for name in self.band_names}
        for record in self.records:
            members[record.band].append(record)
        return {name: Scores.of(records) for name, records in members.items() if records}

    @cached_property
    def subsets(self) -> dict[str, Scores]:
        """For `covered`, `copy_is_wrong`, `seen` (in the seeds or dev) and `unseen`, where there are any."""
        members = {name: list(filter(belongs, self.records)) for name, belongs in _SUBSETS.items()}
        return {name: Scores.of(records) for name, records in members.items() if records}

    @cached_property
    def close_pairs(self) -> float:
        """The share of the gold pairs that are spelt alike."""
        alike = [spelt_alike(record.source, gold) for record in self.records for gold in record.gold]
        return sum(alike) / len(alike)

    @cached_property
    def calibration(self) -> Reliability | None:
        return calibration(self.records)

    @cached_property
    def hubs(self) -> dict[str, list[str]]:
        """Each hub, worst first, with the test words that it is the wrong answer to."""
        return hubs(self.records)

    @cached_property
    def errors(self) -> dict[str, int]:
        """How many wrong first answers there are of each kind."""
        kinds = Counter(record.error(self.hubs) for record in self.records)
        return {kind: kinds[kind] for kind in ERROR_KINDS}

    @cached_property
    def comparison(self) -> Comparison | None:
        """This system, as the first, and the one that it is set `against`."""
        return None if self.against is None else compare(self.records, self.against.records)

    @cached_property
    def disagreements(self) -> list[tuple[Record, Record]]:
        """This system's record and the other's, for each word that only one of them gets right."""
        pairs = zip(self.records, self.against.records, strict=True) if self.against else ()
        return [(ours, theirs) for ours, theirs in pairs if ours.right != theirs.right]

    def to_dict(self, *, records: bool = True) -> dict[str, Any]:
        """Everything as plain values, ready for JSON."""
        plain = {
            "signature": self.signature,
            **asdict(self.scores),
            "close_pairs": self.close_pairs,
            "subsets": {name: asdict(scores) for name, scores in self.subsets.items()},
            "bands": {name: asdict(scores) for name, scores in self.bands.items()},
            "calibration": self.calibration and asdict(self.calibration),
            "errors": self.errors,
            "hubs": self.hubs,
            "comparison": self.comparison and asdict(self.comparison),
            "against": self.against and self.against.to_dict(records=records),
        }
        if records:
            plain["records"] = [
                {**asdict(record), "rank": record.rank, "error": record.error(self.hubs)}
                for record in self.records
            ]
        return plain
