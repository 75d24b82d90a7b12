"""The forms that a text has of a term, and the one that a glossary should show."""

import math
from collections.abc import Mapping

import numpy as np

from rarelex.core import Corpus

_ENOUGH = 10
_LEAST_SHARE = 0.04
_COUNT_WEIGHT = 0.5
_HEAD_WEIGHT = 3.0


def forms_of(corpus: Corpus, term: str) -> dict[str, int]:
    """The folded forms of a folded term that the text has, with their counts."""
    if not corpus.spaced or not corpus.lemmas:
        count = corpus.count(term) or int(corpus.repeats_at(corpus.occurrences(term)).sum())
        return {term: count} if count else {}
    choices = [corpus.rows_by_lemma.get(lemma, []) for lemma in corpus.lemma(term).split(" ")]
    if len(choices) == 1:
        return {corpus.vocabulary.keys[row]: int(corpus.counts[row]) for row in choices[0]}
    if not len(corpus):
        return {form: corpus.count(form) for form in corpus.phrases_by_lemma.get(corpus.lemma(term), ())}
    starts = corpus.matches(choices)
    places = corpus.tokens[starts[:, None] + np.arange(len(choices))]
    _, first, form = np.unique(places, axis=0, return_index=True, return_inverse=True)
    keys = (corpus.key_at(start, start + len(choices)) for start in starts[first].tolist())
    counts = np.bincount(form.ravel(), corpus.repeats_at(starts)).astype(np.int64)
    return dict(zip(keys, counts.tolist(), strict=True))


def citation(corpus: Corpus, seen: Mapping[str, float]) -> str:
    """Of a term that was `seen` so often in these folded forms, the folded form for a glossary.

    A word is given in its dictionary form, unless that is all but absent from ample evidence: Daten is no
    plural of Datum. A phrase is given as the text has it somewhere, so that its words still agree.
    """
    commonest = max(seen, key=lambda form: (seen[form], form))
    if not corpus.spaced or not corpus.lemmas:
        return commonest
    lemma = corpus.lemma(commonest)
    if sum(seen.values()) < _ENOUGH:
        seen = forms_of(corpus, commonest) or seen
    if " " in lemma:
        return max(seen, key=lambda form: (_headword(corpus, form, seen[form]) + _plain(corpus, form), form))
    total = sum(seen.values())
    if total < _ENOUGH or seen.get(lemma, 0) >= _LEAST_SHARE * total:
        return lemma
    return max(seen, key=lambda form: (_headword(corpus, form, seen[form]), form))


def plural(corpus: Corpus, seen: Mapping[str, float]) -> str:
    """As `citation`, for the translation of a plural: the best form that is not the singular, if any is.

    No library that we use knows number, so a singular in another case may be taken for the plural.
    """
    commonest = max(seen, key=lambda form: (seen[form], form))
    everywhere = forms_of(corpus, commonest) or seen
    singular = citation(corpus, everywhere) if " " in corpus.lemma(commonest) else corpus.lemma(commonest)
    if sum(seen.values()) >= _ENOUGH and seen.get(singular, 0) > sum(seen.values()) / 2:
        return singular
    others = {form: count for form, count in seen.items() if form != singular} or seen
    return max(others, key=lambda form: (_headword(corpus, form, others[form]), form))


def spelling(corpus: Corpus, term: str) -> str:
    """How the text writes a folded term, or would write it, going by another of its forms."""
    if found := corpus.spelling(term):
        return found
    rows = corpus.rows_by_lemma.get(term)
    if not rows:
        return term
    model = corpus.vocabulary.words[rows[0]]
    shared = zip(model, corpus.vocabulary.keys[rows[0]], term, strict=False)
    stem = "".join(written if folded == letter else letter for written, folded, letter in shared)
    return stem + term[len(stem) :]


def _headword(corpus: Corpus, form: str, count: float) -> float:
    """The form of a heading or a subject, and so of a glossary, is the one that opens sentences."""
    starts = corpus.occurrences(form)
    opening = np.count_nonzero(corpus.bounds[corpus.sentence_at(starts)] == starts)
    return _COUNT_WEIGHT * math.log1p(count) + math.log1p(opening)


def _plain(corpus: Corpus, phrase: str) -> float:
    return _HEAD_WEIGHT * math.sqrt(sum(corpus.lemma(word) == word for word in phrase.split(" ")))
