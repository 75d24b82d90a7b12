"""The source terms that still need a glossary entry, most important first."""

from collections.abc import Sequence
from itertools import islice

from rarelex.core import Corpus, RarelexError
from rarelex.language import Language
from rarelex.terms.counted import by_counts, with_language, words_of
from rarelex.terms.importance import with_terms
from rarelex.terms.listing import Term, TermList
from rarelex.terms.teaching import taught
from rarelex.translator import Translator

_RECOGNISED = 2000


def pick_terms(
    translator: Translator, limit: int, least: int | None, most: int | None, stop: Sequence[str]
) -> list[Term]:
    """Up to `limit` terms that are neither in the dictionary nor settled by a reviewer, in any form."""
    if (least is not None or most is not None) and not has_counts(translator):
        raise RarelexError(
            "This model knows no word counts to filter on. Fit it with --text, or from fastText .bin files."
        )
    if least is not None and most is not None and least > most:
        raise RarelexError(f"--min-count is {least}, which is more than --max-count, {most}.")
    corpus, review = _scored_source(translator, most), translator.review
    known = [*translator.dictionary.sources, *review.settled, *stop]
    terms = list(islice(TermList(corpus).ranked(least, most, known), limit))
    good = sorted(review.settled - review.not_terms)
    return taught(terms, good, sorted(review.not_terms), corpus)


def has_counts(translator: Translator) -> bool:
    return translator.texts is not None or translator.spaces[0].source.counts is not None


def _scored_source(translator: Translator, most: int | None) -> Corpus:
    """A model of format 1 or of vectors alone has no termhood, and may not know its language."""
    if translator.texts and len(translator.texts.source.termhood):
        return translator.texts.source
    language = translator.languages[0]
    if not language.code:
        language = Language.recognised(islice(translator.source.words, _RECOGNISED))
    if translator.texts is None:
        return words_of(translator.spaces[0].source, language, most)
    corpus = with_language(translator.texts.source, language)
    return with_terms(corpus) if len(corpus) else by_counts(corpus, int(corpus.counts.sum()))
