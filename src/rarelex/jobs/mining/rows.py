"""From terms to rows: the translation, what the texts show of it, and what a reviewer should know."""

from collections.abc import Sequence

from rarelex.core import Corpus, Embeddings, Entry, Translation
from rarelex.jobs.mining.examples import examples
from rarelex.jobs.mining.picking import has_counts
from rarelex.language.forms import forms_of, spelling
from rarelex.language.keys import key_of
from rarelex.terms.listing import Term
from rarelex.terms.variants import variant_key, without_separators
from rarelex.translator import Translator

DOUBTFUL, SAME, INVENTED = "doubtful", "same in both", "invented"
_ALTERNATIVES = 3
_LEAST_SURE = 0.5


def entries(translator: Translator, terms: Sequence[str]) -> list[Entry]:
    """A row for each of these terms, as it was written. The translation is empty where there is none."""
    return rows(translator, [looked_up(translator, term) for term in terms])


def rows(translator: Translator, terms: Sequence[Term], min_confidence: float = 0.0) -> list[Entry]:
    found = translator.translate([t.term for t in terms], _ALTERNATIVES + 1, min_confidence=min_confidence)
    return [_row(translator, t, found[t.term]) for t in terms]


def looked_up(translator: Translator, term: str) -> Term:
    key, text = translator.pair.query(term), translator.texts.source if translator.texts else None
    forms = counted_forms(text, translator.spaces[0].source, key)
    others = sorted(forms.keys() - {key}, key=lambda form: (-forms[form], form))
    return Term(term, sum(forms.values()), 0, tuple(spelling(text, form) for form in others) if text else ())


def without(translator: Translator, terms: Sequence[str], unwanted: Sequence[str]) -> list[str]:
    """Each term once, unless it is a form of an unwanted one."""

    def key(term: str) -> str:
        query = translator.pair.query(term)
        return variant_key(translator.texts.source, query) if translator.texts else query

    stopped = {"", *map(key, unwanted)}
    return [term for term in dict.fromkeys(terms) if key(term) not in stopped]


def counted_forms(text: Corpus | None, vectors: Embeddings, key: str) -> dict[str, int]:
    if text is not None:
        return forms_of(text, key)
    row = vectors.vocabulary.find([key])[0]
    return {key: int(vectors.counts[row])} if vectors.counts is not None and row >= 0 else {}


def _row(translator: Translator, term: Term, answers: Sequence[Translation]) -> Entry:
    texts, count = translator.texts, term.count if has_counts(translator) else None
    best = answers[0] if answers else None
    key = key_of(best.target, translator.languages[1]) if best else ""
    forms = counted_forms(texts.target if texts else None, translator.spaces[0].target, key) if best else {}
    ours = [translator.pair.query(form) for form in (term.term, *term.forms)]
    status, notes = _verdict(best, ours[0], key, is_attested=bool(forms))
    if count == 0:
        notes.append("The source text does not have this term." if texts else "It has no vector.")
    return Entry(
        term.term,
        best.target if best else "",
        best.confidence if best else None,
        tuple(answer.target for answer in answers[1:]),
        term.forms,
        count,
        sum(forms.values()) if best and (texts or forms) else None,
        *(examples(texts, ours, [key, *forms]) if texts else ("", "")),
        status=status,
        note=" ".join(notes),
    )


def _verdict(
    best: Translation | None, term: str, translation: str, is_attested: bool
) -> tuple[str, list[str]]:
    if best is None:
        return DOUBTFUL, ["No translation was found."]
    is_doubtful = best.confidence is not None and best.confidence < _LEAST_SURE
    if not (is_attested or best.attested or best.origin == "dictionary"):
        status = INVENTED
    elif without_separators(term) == without_separators(translation):
        status = SAME
    else:
        return DOUBTFUL if is_doubtful else "", []
    return status, ["The translation is doubtful."] if is_doubtful else []
