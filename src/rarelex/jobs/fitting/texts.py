"""From the user's text files to corpora."""

from contextlib import suppress
from pathlib import Path

from rarelex.alignment.given import GivenPairs
from rarelex.core import Corpus, RarelexError, warn
from rarelex.formats.texts.files import read_documents
from rarelex.jobs.fitting.sides import TextSide, read_sides
from rarelex.jobs.inputs import Location
from rarelex.language import Language
from rarelex.language.indexing import index_documents
from rarelex.training.vectors import trained_rows

FEWEST_WORDS = 1000
FEWEST_TRAINED = 50


def read_corpora(
    source: Location,
    target: Location | None,
    encoding: str | None = None,
    codes: tuple[str, str] | None = None,
) -> tuple[tuple[Corpus, Corpus], GivenPairs]:
    """With no `target`, `source` is bilingual. Also gives the sentences that bilingual files align."""
    for path in filter(None, (source, target)):  # A mistyped target should not wait for the source.
        if not Path(path).exists():
            raise RarelexError(f"{path}: there is no such file or folder.")
    ours, theirs, segments = read_sides(source, target, encoding, codes)
    first, second = codes or (None, None)
    corpora = _indexed(ours, first), _indexed(theirs, second)
    return corpora, GivenPairs.of(segments, *corpora)


def read_corpus(path: Location, encoding: str | None = None, code: str | None = None) -> Corpus:
    documents = [(name, list(paragraphs)) for name, paragraphs in read_documents(path, encoding=encoding)]
    return _indexed(TextSide(str(path), documents), code)


def _indexed(side: TextSide, code: str | None) -> Corpus:
    corpus = index_documents(side.documents, Language.of(code) if code else _language(side))
    words, trained = int(corpus.counts[corpus.is_word].sum()), len(trained_rows(corpus))
    if words < FEWEST_WORDS or trained < FEWEST_TRAINED:
        raise RarelexError(
            f"{side.name} has too little text to train on: {words:,} words, {trained:,} of them distinct and "
            f"seen three times. At least {FEWEST_WORDS:,} and {FEWEST_TRAINED} are needed, and texts that do "
            "not translate each other need some hundred thousand words."
        )
    return corpus


def _language(side: TextSide) -> Language:
    """The one that bilingual files name, or else the one that the text seems to be in."""
    named, seeming = Language(), Language.recognised(side.paragraphs)
    with suppress(RarelexError):  # Catalogues make up tags of their own.
        named = Language.of(side.tag)
    if named.code and seeming.code and named.code.partition("-")[0] != seeming.code.partition("-")[0]:
        warn(
            f"{side.name} looks like {seeming.name}, but a bilingual file calls it {named.name}. "
            "If that is wrong, pass --languages."
        )
    return named if named.code else seeming
