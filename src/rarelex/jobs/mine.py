"""From a model to a glossary for review."""

from collections.abc import Sequence
from itertools import islice

from rarelex.alignment.texts import AlignedTexts
from rarelex.core import Entry, RarelexError, Translation, fold, progress, warn
from rarelex.formats.terms.glossaries import check_glossary, write_glossary
from rarelex.jobs.inputs import Location, as_translator
from rarelex.jobs.mining.examples import examples
from rarelex.jobs.mining.terms import Term, find_terms
from rarelex.language.inflection import unspaced
from rarelex.translator import Translator

_ALTERNATIVES = 3
_MOSTLY = 5
# For each row wanted: how many terms are looked up in the matched sentences, and how many are translated.
_SCREENED, _TRANSLATED = 40, 4


def mine(
    model: Translator | Location,
    out: Location | None = None,
    *,
    top: int = 500,
    min_count: int | None = None,
    max_count: int | None = None,
    min_confidence: float = 0.0,
    format: str | None = None,
    languages: tuple[str, str] | None = None,
) -> list[Entry]:
    """The `top` source terms that the model's dictionary lacks, with their translations, best first.

    The counts are those of all of a term's forms together. With `out`, the entries are also written there.
    """
    if top < 1:
        raise RarelexError(f"--top is {top}, but must be at least 1.")
    if out is not None:
        check_glossary(out, format, languages)
    translator = as_translator(model)
    if not any(space.worked for space in translator.spaces):
        warn("This model's alignment FAILED, so expect many wrong rows.")
    with progress("Picking the terms"):
        terms = _shortlist(translator, top, min_count, max_count)
    answers = translator.translate(
        [term.forms[0] for term in terms], _ALTERNATIVES + 1, min_confidence=min_confidence
    )
    # A name or a keyword that stays as it is needs no entry.
    found = [
        (t, best) for t in terms if (best := answers[t.forms[0]]) and not _is_copy(t.forms[0], best[0].target)
    ]
    if not found:
        raise RarelexError("No new term has a translation. Widen the counts, or lower --min-confidence.")
    found.sort(key=lambda pair: -pair[0].termhood * (pair[1][0].confidence or 1))
    entries = [_entry(translator, term, best) for term, best in found[:top]]
    if out is not None:
        write_glossary(entries, out, format, languages)
    return entries


def _shortlist(translator: Translator, top: int, least: int | None, most: int | None) -> list[Term]:
    if (least is not None or most is not None) and translator.spaces[0].source.counts is None:
        raise RarelexError(
            "This model knows no word counts to filter on. Fit it with --text, or from fastText .bin files."
        )
    if least is not None and most is not None and least > most:
        raise RarelexError(f"--min-count is {least}, which is more than --max-count, {most}.")
    within = (
        term
        for term in find_terms(translator)
        if term.seen is None or ((least or 0) <= term.seen and (most is None or term.seen <= most))
    )
    if (texts := translator.texts) is None:
        return list(islice(within, _TRANSLATED * top))
    screened = [t._replace(termhood=t.termhood * _support(texts, t)) for t in islice(within, _SCREENED * top)]
    return sorted((t for t in screened if t.termhood), key=lambda term: -term.termhood)[: _TRANSLATED * top]


def _support(texts: AlignedTexts, term: Term) -> float:
    """From 0.3 to 1, by how often the target text renders the term in one and the same way.

    It is 0 if the text nearly always leaves the term alone, as with names and code.
    """
    found = texts.links.renderings(key := fold(term.forms[0]))
    copied = sum(count for rendering, count in found.items() if _is_copy(key, rendering))
    count = max((count for rendering, count in found.items() if not _is_copy(key, rendering)), default=0)
    return 0 if copied > _MOSTLY * count else 0.3 + 0.7 * count / (count + 0.5)


def _is_copy(term: str, translation: str) -> bool:
    return unspaced(fold(term)) == unspaced(fold(translation))


def _entry(translator: Translator, term: Term, answers: Sequence[Translation]) -> Entry:
    best, texts, vectors = answers[0], translator.texts, translator.spaces[0].target
    key = fold(best.target)
    seen, shown = None, ("", "")
    if texts is not None:
        seen = texts.target.count(key) or len(texts.target.occurrences(key))
        shown = examples(texts, fold(best.source), key)
    elif vectors.counts is not None and key in vectors.vocabulary:
        seen = int(vectors.counts[vectors.vocabulary.rows[key]])
    alternatives = tuple(answer.target for answer in answers[1:])
    return Entry(
        best.source,
        best.target,
        best.confidence,
        alternatives,
        tuple(term.forms[1:]),
        term.seen,
        seen,
        *shown,
    )
