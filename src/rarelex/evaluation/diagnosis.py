"""Huang et al.'s experiment: who is a seed, who is tested, and what came of it."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

import numpy as np

from rarelex.core import Ints
from rarelex.evaluation.bands import Bands
from rarelex.evaluation.records import Record
from rarelex.evaluation.results import Evaluation
from rarelex.evaluation.scores import Scores
from rarelex.evaluation.statistics import Comparison, compare

BASELINE, HINGE, CSLS, HUBLESS = "Procrustes", "Hinge", "CSLS", "Hubless NN"

_SEEDS = 10_000
_HELD_OUT = 0.4
_FEWEST_BINS = 5
# With fewer test words in a bin, hardly any target is retrieved three times, and T_2(N_1) is noise.
_WORDS_PER_BIN = 1000


@dataclass(frozen=True, eq=False)
class Split:
    """Source rows to test on, and nested sets of others to learn from, smallest first.

    The second set is the one on which the methods are compared.
    """

    bands: Bands
    test: Ints
    seeds: Sequence[Ints]


def split(rows: Ints, *, bilingual: bool, seed: int) -> Split:
    """The paper's protocols for the ascending source `rows` that have a known translation.

    One language (section 2.1): 50 bins, 40% of each held out, and 1,000, 10,000 and all of the rest as seeds.
    Two (section 3.3): 30 bins, 10,000 seeds, and the rest to test. Seeds are drawn evenly from the bins. A
    small vocabulary gets fewer bins, and at most a third of its words in place of the 10,000.
    """
    usual = min(_SEEDS, len(rows) // 3)
    sizes = [usual // 10, usual] if bilingual else [usual // 10, usual, round(len(rows) * (1 - _HELD_OUT))]
    bins = int(np.clip((len(rows) - sizes[-1]) // _WORDS_PER_BIN, _FEWEST_BINS, 30 if bilingual else 50))
    random = np.random.default_rng(seed)
    shuffled = [random.permutation(part) for part in np.array_split(rows, bins)]
    # One from each bin in turn, so that every stretch of `dealt` is spread evenly over the bins.
    turns = np.concatenate([np.arange(len(part)) for part in shuffled])
    dealt = np.concatenate(shuffled)[np.argsort(turns, kind="stable")]
    return Split(Bands.even(rows, bins), np.sort(dealt[sizes[-1] :]), [dealt[:size] for size in sizes])


def ends(run: Evaluation) -> tuple[Sequence[Record], Sequence[Record]]:
    """The most frequent third of the records of one of a diagnosis's runs, and the rarest third."""
    third = len(run.records) // 3
    return run.records[:third], run.records[-third:]


@dataclass(frozen=True, eq=False)
class Diagnosis:
    """The same test words under the baseline with more and more seeds, and each method with `seeds`.

    Every run's records go from the most frequent word to the rarest.
    """

    bilingual: bool
    seeds: int
    by_seeds: Mapping[int, Evaluation]
    by_method: Mapping[str, Evaluation]

    @property
    def baseline(self) -> Evaluation:
        return self.by_method[BASELINE]

    @cached_property
    def comparisons(self) -> dict[tuple[str, str], Comparison]:
        """Each method against the baseline, and Hubless NN against its two rivals."""
        rivals = [(HINGE, BASELINE), (CSLS, BASELINE), (HUBLESS, BASELINE), (HUBLESS, HINGE), (HUBLESS, CSLS)]
        return {
            (first, second): compare(self.by_method[first].records, self.by_method[second].records)
            for first, second in rivals
        }

    def to_dict(self) -> dict[str, Any]:
        """The figures as plain values, ready for JSON. Of the records, only the baseline's are kept."""
        return {
            "bilingual": self.bilingual,
            "seeds": self.seeds,
            "by_seeds": {str(size): _plain(run, records=False) for size, run in self.by_seeds.items()},
            "by_method": {
                name: _plain(run, records=name == BASELINE) for name, run in self.by_method.items()
            },
            "comparisons": [
                {"first": first, "second": second, **asdict(comparison)}
                for (first, second), comparison in self.comparisons.items()
            ],
        }


def _plain(run: Evaluation, *, records: bool) -> dict[str, Any]:
    frequent, rare = (asdict(Scores.of(third)) for third in ends(run))
    return {"frequent_third": frequent, "rare_third": rare, **run.to_dict(records=records)}
