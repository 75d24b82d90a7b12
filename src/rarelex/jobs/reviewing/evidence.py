"""All that the page shows of one term."""

from dataclasses import replace
from typing import NamedTuple

from rarelex.core import Review, Translation, fold
from rarelex.core.verdicts import SEEDS
from rarelex.jobs.reviewing.concordance import Concordance, Concordancer
from rarelex.jobs.reviewing.reasons import reasons
from rarelex.jobs.reviewing.rows import Row
from rarelex.jobs.reviewing.text import forms_in
from rarelex.language.forms import spelling
from rarelex.translator import Translator

_OFFERED = 5
_HOPELESS = 0.02


class Choice(NamedTuple):
    """A translation to judge. `ruling` is empty until it is, and `seen` counts all of its forms."""

    translation: str
    ruling: str
    confidence: float | None
    reasons: list[str]
    seen: int | None
    attested: bool


class Evidence(NamedTuple):
    """`forms` have their counts, where known. The concordance is that of the `chosen` translation."""

    row: Row
    forms: list[tuple[str, int | None]]
    choices: list[Choice]
    chosen: str
    concordance: Concordance | None


def unreviewed(translator: Translator) -> Translator:
    """It answers from what it has learned, so an accepted translation keeps its reasons and can be undone."""
    return translator.reviewed(Review.of(v for v in translator.review.verdicts if v.origin == SEEDS))


def evidence(
    translator: Translator, concordancer: Concordancer | None, row: Row, chosen: str, sentences: int
) -> Evidence:
    """Of an unreviewed model. With no translation `chosen`, the first is."""
    texts, candidates = translator.texts, _candidates(translator, row)
    terms = [row.term, *row.entry.forms] if row.term == row.entry.term else [row.term]
    forms = forms_in(texts.source, terms) if texts else {}
    pairs = concordancer.pairs(forms) if concordancer else []

    def choice(answer: Translation, ruling: str) -> Choice:
        theirs = forms_in(texts.target, [answer.target]) if texts else {}
        agreeing = len(concordancer.agreeing(pairs, theirs)) if concordancer else 0
        said = reasons(answer, agreeing, len(pairs)) or ([] if ruling else ["no clear evidence"])
        seen = sum(theirs.values()) or None
        return Choice(answer.target, ruling, answer.confidence, said, seen, answer.attested or bool(seen))

    choices = [choice(*candidate) for candidate in candidates]
    chosen = chosen or (choices[0].translation if choices else "")
    if texts is None:
        return Evidence(row, [(term, None) for term in terms], choices, chosen, None)
    counted: list[tuple[str, int | None]] = [(spelling(texts.source, f), n) for f, n in forms.items()]
    translations = forms_in(texts.target, [chosen])
    shown = concordancer.concordance(forms, pairs, translations, sentences) if concordancer else None
    return Evidence(row, counted, choices, chosen, shown)


def _candidates(translator: Translator, row: Row) -> list[tuple[Translation, str]]:
    """The accepted translations, then the model's, then the refused ones, each with its ruling."""
    judged = {fold(v.pair[1]): v for v in row.verdicts if v.approves or v.refuses}
    if refusals := [verdict for verdict in judged.values() if verdict.refuses]:
        translator = translator.reviewed(Review.of(refusals))
    answers = translator.translate(row.term, _OFFERED, explain=True)[row.term]
    offered = {fold(answer.target): answer for answer in answers if not _is_noise(answer)}
    ruled = []
    for key, verdict in judged.items():
        answer = offered.pop(key, Translation(row.term, 0, key, 0.0, None, "", True))
        ruled.append((replace(answer, target=verdict.pair[1]), verdict))
    return [
        *((answer, verdict.ruling) for answer, verdict in ruled if verdict.approves),
        *((answer, "") for answer in offered.values()),
        *((answer, verdict.ruling) for answer, verdict in ruled if verdict.refuses),
    ]


def _is_noise(answer: Translation) -> bool:
    is_hopeless = answer.confidence is not None and answer.confidence < _HOPELESS
    return answer.rank > 1 and is_hopeless and not answer.attested
