"""A paper's claim, put to a test."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import stats

from rarelex.evaluation import SIGNIFICANT, Record, compare
from rarelex.report.wording import chance, percent


@dataclass(frozen=True)
class Claim:
    """`effect` is positive where the figures lean the paper's way."""

    text: str
    data: str
    figures: str
    effect: float
    p_value: float
    test: str

    @property
    def verdict(self) -> str:
        if not self.p_value < SIGNIFICANT:
            return "no clear difference"
        return "held" if self.effect > 0 else "**reversed**"

    @property
    def cells(self) -> list[str]:
        return [self.text, self.data, self.figures, f"{self.test}, {chance(self.p_value)}", self.verdict]


def rights(records: Sequence[Record]) -> np.ndarray:
    return np.array([record.right for record in records], float)


def beats(text: str, data: str, first: Sequence[Record], second: Sequence[Record]) -> Claim:
    """The first system has the higher P@1 on the same words."""
    comparison = compare(first, second)
    figures = f"{percent(rights(first).mean())} against {percent(rights(second).mean())}"
    return Claim(text, data, figures, comparison.gain.value, comparison.p_value, "McNemar")


def exceeds(text: str, data: str, first: np.ndarray, second: np.ndarray, form: str, *, paired: bool) -> Claim:
    """The first values have the higher mean. `paired` values are of the same words, or of the same bins."""
    test = stats.ttest_rel(first, second) if paired else stats.ttest_ind(first, second, equal_var=False)
    figures = f"{first.mean():{form}} against {second.mean():{form}}"
    p_value = np.nan_to_num(test.pvalue, nan=1)
    return Claim(
        text, data, figures, first.mean() - second.mean(), p_value, "paired t" if paired else "Welch"
    )
