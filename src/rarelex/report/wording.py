"""Figures as people read them, alike on the page and in the terminal."""

from rarelex.evaluation import SIGNIFICANT, Comparison, Estimate, Evaluation, Scores

_SUBSETS = {
    "covered": "Covered words only",
    "copy_is_wrong": "Where copying is wrong",
    "unseen": "Not in the seeds or dev",
    "seen": "In the seeds or dev",
}


def subsets(evaluation: Evaluation) -> dict[str, Scores]:
    """The subsets under their captions, less any that holds every word and so says nothing new."""
    return {
        caption: scores
        for name, caption in _SUBSETS.items()
        if (scores := evaluation.subsets.get(name)) and scores.words < evaluation.scores.words
    }


def percent(share: float) -> str:
    return f"{100 * share:.1f}"


def points(gain: float) -> str:
    return f"{100 * gain:+.1f}"


def interval(estimate: Estimate) -> str:
    return f"{percent(estimate.low)}–{percent(estimate.high)}"


def signed(margin: Estimate | None) -> str:
    return "" if margin is None else f"{margin.value:+.3f}"


def chance(p_value: float) -> str:
    return "p < 0.001" if p_value < 0.001 else f"p = {p_value:.{3 if p_value < 0.1 else 2}f}"


def verdict(comparison: Comparison, first: str, second: str) -> str:
    """One sentence on which system is better, if the test can tell."""
    gain, test = comparison.gain.value, f"paired test, {chance(comparison.p_value)}"
    if comparison.p_value >= SIGNIFICANT:
        return f"{first} and {second} cannot be told apart ({points(gain)} points; {test})."
    return f"{first} is {percent(abs(gain))} points {'above' if gain > 0 else 'below'} {second} ({test})."
