"""A few plain sentences on what limits a model. Each is said only where the figures bear it out."""

from collections.abc import Iterator

from rarelex.evaluation import BASELINE, NO_VECTOR, Diagnosis, Estimate, Evaluation, Scores, compare, ends
from rarelex.report.wording import percent, signed, verdict

_WORTH_SAYING = 0.05
_ENOUGH_WORDS = 20
_ERRORS = {
    "no vector": "are on words that have no vector. Larger source vectors, or text in which the words occur, "
    "would help",
    "answer not in the vocabulary": "are on words whose translations the target vocabulary lacks, so that no "
    "search can find them. Larger target vectors, or text from the field, would help",
    "wrong inflection": "seem to have the right stem with another ending, which a reviewer mends quickly",
    "hub": "are hubs, words that come up for many queries. Hubless NN and CSLS hold them back better than "
    "the nearest neighbour does",
}


def of_evaluation(evaluation: Evaluation) -> Iterator[str]:
    scores, subsets = evaluation.scores, evaluation.subsets
    if evaluation.comparison:
        yield verdict(evaluation.comparison, "This model", "the other")
    if "seen" in subsets:
        rest = (
            f" On the rest, P@1 is {percent(subsets['unseen'].p_at_1.value)}%." if "unseen" in subsets else ""
        )
        yield f"The model was given {subsets['seen'].words:,} of the test words, which flatters it.{rest}"
    bands = [
        (name, s) for name, s in evaluation.bands.items() if name != NO_VECTOR and s.words >= _ENOUGH_WORDS
    ]
    if len(bands) > 1:
        (first, frequent), (last, rare) = bands[0], bands[-1]
        yield _trend(frequent.p_at_1, rare.p_at_1, f"the band “{first}”", f"“{last}”")
    yield from _errors(evaluation)
    if (near := scores.p_at_10.value - scores.p_at_1.value) >= _WORTH_SAYING:
        yield f"For another {percent(near)}% of the words, a right answer is among the next nine."
    if scores.copy > scores.p_at_1.value / 2 and (hard := subsets.get("copy_is_wrong")):
        yield (
            f"Copying each word would already score {percent(scores.copy)}%. Where copying is wrong, P@1 is "
            f"{percent(hard.p_at_1.value)}%."
        )
    if calibration := evaluation.calibration:
        yield (
            f"The surest fifth of the answers is {percent(calibration.surest_fifth)}% right, and confidence "
            f"is off by {percent(calibration.error)} points on average."
        )


def of_diagnosis(diagnosis: Diagnosis) -> Iterator[str]:
    frequent, rare = map(Scores.of, ends(diagnosis.baseline))
    yield _trend(frequent.p_at_1, rare.p_at_1, "the most frequent third of the words", "the rarest")
    yield (
        f"From frequent to rare, the mean margin goes from {signed(frequent.margin)} to "
        f"{signed(rare.margin)}, and the number of targets retrieved more than twice from "
        f"{frequent.n_1.tail:,} to {rare.n_1.tail:,}."
    )
    *_, (fewer, before), (more, after) = diagnosis.by_seeds.items()
    yield verdict(
        compare(after.records, before.records),
        f"{BASELINE} with {more:,} seeds",
        f"{BASELINE} with {fewer:,}",
    )
    rarest = {name: ends(run)[1] for name, run in diagnosis.by_method.items()}
    baseline = rarest.pop(BASELINE)
    best = max(rarest, key=lambda name: sum(record.right for record in rarest[name]))
    yield verdict(compare(rarest[best], baseline), f"On the rarest third, the best remedy, {best},", BASELINE)
    yield from _errors(diagnosis.baseline)


def _trend(frequent: Estimate, rare: Estimate, first: str, last: str) -> str:
    figures = f"P@1 is {percent(frequent.value)}% in {first} and {percent(rare.value)}% in {last}"
    if rare.high < frequent.low:
        return f"Rare words are harder: {figures}."
    if rare.low > frequent.high:
        return f"Rare words are easier here: {figures}."
    return f"These test words show no clear effect of frequency: {figures}."


def _errors(evaluation: Evaluation) -> Iterator[str]:
    counts = evaluation.errors
    total = sum(counts.values())
    for kind in sorted(_ERRORS, key=lambda kind: -counts[kind]):
        if counts[kind] > _WORTH_SAYING * total:
            yield f"{counts[kind] / total:.0%} of the errors {_ERRORS[kind]}."
