"""The shipped ranker, adapted to one job."""

import math
from dataclasses import dataclass, replace
from typing import Any, ClassVar

import numpy as np

from rarelex.core import Candidates, Columns, Floats, Ints
from rarelex.core.supervision import FEWEST_HELD_OUT
from rarelex.ranking.calibration import Calibration
from rarelex.ranking.learned import Learned
from rarelex.ranking.network import softmax
from rarelex.ranking.ranker import Examples, Ranker

SUGGESTED = "suggestions.offer"
# A ranker from this many of the user's words is as good as the shipped one.
_AS_GOOD = 700
# The shipped ranker starts to give way at the first ratio of its errors to those of the job's own.
_TIMES_THE_ERRORS, _NOISE = (1.6, 2.5), 5
# How often a source that errs names one particular plausible candidate.
_BY_CHANCE = 0.05


@dataclass(frozen=True, eq=False)
class Adapted(Ranker):
    """score = (1 - share) * shipped + share * own, plus `bonus` for a suggested row.

    Words and phrases have `shares` of their own, and `calibrations`, so that pairs of one kind do not undo
    what the shipped ranker knows of the other. A model holds its copy of that, so releases do not change it.
    """

    key: ClassVar[str] = "adapted"
    doubts_seeds: ClassVar[bool] = True
    shipped: Learned
    calibrations: tuple[Calibration, ...]
    basis: dict[str, Any] | None = None
    own: Learned | None = None
    shares: tuple[float, ...] = (0.0, 0.0)
    bonus: float = 0.0

    @classmethod
    def of(cls, shipped: Learned) -> "Adapted":
        return cls(shipped, (shipped.calibration,) * 2, shipped.basis)

    def taught(self, examples: Examples, worth: Floats, seed: int) -> "Adapted":
        """`worth` says of each query, from 0 to 1, how much it is like those that will be asked."""
        table, right, typical = examples
        own, left_out = Learned.fit(examples, seed)
        kinds = _kinds(table)
        counts = np.bincount(kinds, worth, 2)
        general = self.shipped.scores(table)
        misfit = _misfit(examples, general, left_out)
        shares = 1 - (1 - misfit) * _AS_GOOD / (counts + _AS_GOOD)
        taught = replace(self, own=own, shares=tuple(shares.tolist()))
        on_dev = typical.sum() >= FEWEST_HELD_OUT
        chosen = typical if on_dev else misfit[kinds] > 0.5
        if chosen.sum() < FEWEST_HELD_OUT:
            return taught
        scores = taught._blend(table, general, left_out)
        calibration = Calibration.fit(table, scores, right, chosen)
        is_covered = np.bincount(kinds, chosen, 2) >= FEWEST_HELD_OUT / 4
        basis = examples.basis(scores, chosen, "dev pairs" if on_dev else "held-out seeds")
        calibrations = tuple(calibration if covered else self.shipped.calibration for covered in is_covered)
        return replace(taught, calibrations=calibrations, basis=basis)

    def heeding(self, table: Candidates) -> "Adapted":
        """Suggestions count for as much as the other evidence bears them out, in this sample of them.

        A share `sound` of them are taken to be right, and the rest to name some plausible candidate. That
        share is found by expectation maximisation, and the bonus is the odds that follow from it.
        """
        shares = softmax(self.judge(table)[0], np.diff(table.bounds))
        agreed, sound = np.bincount(table.owner, shares * (table.column(SUGGESTED) > 0)), 0.5
        for _ in range(20):
            borne_out = sound * agreed / (sound * agreed + (1 - sound) * _BY_CHANCE)
            sound = (borne_out.sum() + 1) / (len(agreed) + 2)
        return replace(self, bonus=float(np.log1p(sound / ((1 - sound) * _BY_CHANCE))))

    def judge(self, table: Candidates) -> tuple[Floats, Floats]:
        scores = self._evidence(table)
        scores = scores + self._bonuses(table, scores)
        chances = [calibration(table, scores) for calibration in self.calibrations]
        return scores, np.choose(_kinds(table)[table.owner], chances)

    def reasons(self, table: Candidates) -> Columns:
        shipped, own = self.shipped.reasons(table), self.own.reasons(table) if self.own else {}
        none = np.zeros(len(table), np.float32)
        reasons = {
            name: self._blend(table, shipped.get(name, none), own.get(name, none)) for name in shipped | own
        }
        return reasons | ({"suggestions": self._bonuses(table, self._evidence(table))} if self.bonus else {})

    def _evidence(self, table: Candidates) -> Floats:
        scores = self.shipped.scores(table)
        return self._blend(table, scores, self.own.scores(table)) if self.own else scores

    def _blend(self, table: Candidates, shipped: Floats, own: Floats) -> Floats:
        share = np.array(self.shares, np.float32)[_kinds(table)][table.owner]
        blended: Floats = (1 - share) * shipped + share * own
        return blended

    def _bonuses(self, table: Candidates, scores: Floats) -> Floats:
        """A suggestion that the evidence knows nothing of starts from the odds of a plausible candidate."""
        lift = np.maximum(math.log(_BY_CHANCE) - scores, 0) if self.bonus else 0
        bonuses: Floats = (self.bonus + lift) * np.nan_to_num(table.column(SUGGESTED))
        return bonuses


def _misfit(examples: Examples, general: Floats, own: Floats) -> Floats:
    """For words and for phrases, from 0 to 1: how unlike this job is to those that the shipped ranker saw.

    A ranker is always somewhat better on the kind of pairs that it learned from, so that alone is no sign.
    """
    table = examples.table
    ours, theirs = (
        np.bincount(_kinds(table), ~examples.right[table.ordered(scores)[table.bounds[:-1]]], 2)
        for scores in (own, general)
    )
    misfit: Floats = np.interp((theirs + _NOISE) / (ours + _NOISE), _TIMES_THE_ERRORS, (0, 1))
    return misfit


def _kinds(table: Candidates) -> Ints:
    """For each query, 0 for a word and 1 for a phrase."""
    return np.array([" " in query for query in table.queries], np.int64)
