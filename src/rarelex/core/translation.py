"""An answer."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Translation:
    """One ranked translation of a word.

    `score` orders one word's translations. `confidence` is the probability that this one is right, or None
    where the model is not calibrated. `origin` is vectors, spelling, copy, compound, context, encoder,
    suggestion or dictionary. `attested` says whether the target's vocabulary or text has the word. `reasons`,
    filled on request, pairs each kind of evidence with what it added to the score.
    """

    source: str
    rank: int
    target: str
    score: float
    confidence: float | None
    origin: str
    attested: bool
    reasons: tuple[tuple[str, float], ...] = ()
