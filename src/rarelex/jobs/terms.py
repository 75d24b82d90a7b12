"""The terms of one text, with no model."""

from collections.abc import Iterable
from itertools import chain, islice
from os import PathLike

from rarelex.core import RarelexError, progress
from rarelex.encoding import Encoder
from rarelex.formats.terms.words import read_words
from rarelex.formats.texts.files import read_documents
from rarelex.language import Language
from rarelex.language.indexing import index_documents
from rarelex.terms.importance import with_terms
from rarelex.terms.listing import Term, TermList
from rarelex.terms.meaning import ENCODED, by_meaning

WordList = str | PathLike[str] | Iterable[str]


def find_terms(
    text: str | PathLike[str],
    *,
    top: int = 500,
    language: str | None = None,
    stop: WordList | None = None,
    encoder: str | PathLike[str] | None = None,
    encoding: str | None = None,
) -> list[Term]:
    """The `top` terms of a file or a folder of documents, most important first.

    `language` is a code, and is recognised if it is not given. `stop` is a file or a list of terms to leave
    out in all their forms. An `encoder`, by name or folder, reorders the best candidates by their meaning.
    """
    check_top(top)
    given, unwanted = language and Language.of(language), as_words(stop, encoding)
    opened = None if encoder is None else Encoder.open(encoder)
    documents = [(name, list(paragraphs)) for name, paragraphs in read_documents(text, encoding=encoding)]
    spoken = given or Language.recognised(chain.from_iterable(paragraphs for _, paragraphs in documents))
    with progress(f"Finding the terms, in {spoken.name}"):
        corpus = index_documents(documents, spoken)
        del documents
        ranked = TermList(with_terms(corpus)).ranked(without=unwanted)
        terms = list(islice(ranked, max(top, ENCODED) if opened else top))
    if not terms:
        raise RarelexError(f"{text} has no word that could be a term.")
    return second_opinion(terms, opened)[:top]


def check_top(top: int) -> None:
    if top < 1:
        raise RarelexError(f"--top is {top}, but must be at least 1.")


def as_words(words: WordList | None, encoding: str | None) -> list[str]:
    return read_words(words, encoding=encoding) if isinstance(words, str | PathLike) else list(words or ())


def second_opinion(terms: list[Term], encoder: Encoder | None) -> list[Term]:
    if encoder is None:
        return terms
    return by_meaning(terms, encoder.embed([term.term for term in terms[:ENCODED]]))
