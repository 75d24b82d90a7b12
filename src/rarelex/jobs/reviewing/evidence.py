"""All that the page shows of one term."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

import numpy as np

from rarelex.core import Review, Translation, fold
from rarelex.core.verdicts import SEEDS
from rarelex.jobs.reviewing.concordance import Concordance, Concordancer
from rarelex.jobs.reviewing.reasons import reasons
from rarelex.jobs.reviewing.rows import Row
from rarelex.jobs.reviewing.text import forms_in
from rarelex.language.forms import spelling
from rarelex.translator import Translator

_ASKED, _OFFERED, _FORMS = 15, 5, 2
_HOPELESS = 0.02


class Choice(NamedTuple):
    """A translation to judge. `ruling` is empty until it is, and `seen` counts all of its forms.

    `form_of` names an earlier choice, if this is the same word in another form.
    """

    translation: str
    ruling: str
    confidence: float | None
    reasons: list[str]
    seen: int | None
    attested: bool
    form_of: str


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
    translated = concordancer.translated(forms) if concordancer else np.zeros(0, np.int64)
    firsts: dict[str, str] = {}

    def choice(answer: Translation, ruling: str) -> Choice:
        theirs = forms_in(texts.target, [answer.target]) if texts else {}
        agreeing = int(concordancer.agree(translated, theirs).sum()) if concordancer else 0
        said = reasons(answer, agreeing, len(translated)) or ([] if ruling else ["no clear evidence"])
        first = firsts.setdefault(translator.pair.target_lemma(fold(answer.target)), answer.target)
        form_of = "" if first == answer.target else first
        seen = sum(theirs.values()) or None
        attested = answer.attested or bool(seen)
        return Choice(answer.target, ruling, answer.confidence, said, seen, attested, form_of)

    choices = [choice(*candidate) for candidate in candidates]
    chosen = chosen or (choices[0].translation if choices else "")
    if texts is None:
        return Evidence(row, [(term, None) for term in terms], choices, chosen, None)
    counted: list[tuple[str, int | None]] = [(spelling(texts.source, f), n) for f, n in forms.items()]
    translations = forms_in(texts.target, [chosen])
    shown = concordancer.concordance(forms, translations, sentences) if concordancer else None
    return Evidence(row, counted, choices, chosen, shown)


def _candidates(translator: Translator, row: Row) -> list[tuple[Translation, str]]:
    """The accepted translations, then the model's, then the refused ones, each with its ruling."""
    judged = {fold(v.pair[1]): v for v in row.verdicts if v.approves or v.refuses}
    if refusals := [verdict for verdict in judged.values() if verdict.refuses]:
        translator = translator.reviewed(Review.of(refusals))
    answers = translator.translate(row.term, _ASKED, explain=True)[row.term]
    known = {fold(answer.target): answer for answer in answers}
    offered = islice(_worth_reading(answers, translator.pair.target_lemma), _OFFERED)
    ruled = []
    for key, verdict in judged.items():
        answer = known.get(key, Translation(row.term, 0, key, 0.0, None, "", True))
        ruled.append((replace(answer, target=verdict.pair[1]), verdict))
    return [
        *((answer, verdict.ruling) for answer, verdict in ruled if verdict.approves),
        *((answer, "") for answer in offered if fold(answer.target) not in judged),
        *((answer, verdict.ruling) for answer, verdict in ruled if verdict.refuses),
    ]


def _worth_reading(answers: Iterable[Translation], lemma: Callable[[str], str]) -> Iterator[Translation]:
    """The forms of one word must not crowd out other words. A hopeless answer has to be a new, real word."""
    met: Counter[str] = Counter()
    for answer in answers:
        met[key := lemma(fold(answer.target))] += 1
        is_hopeless = answer.rank > 1 and answer.confidence is not None and answer.confidence < _HOPELESS
        if met[key] <= (int(answer.attested) if is_hopeless else _FORMS):
            yield answer
