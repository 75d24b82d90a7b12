"""From the user's text files to corpora."""

from itertools import chain, islice
from pathlib import Path

from rarelex.core import Corpus, RarelexError
from rarelex.formats.texts.files import read_paragraphs
from rarelex.jobs.inputs import Location
from rarelex.language import Language
from rarelex.language.indexing import index_text
from rarelex.training.vectors import trained_rows

FEWEST_WORDS = 1000
FEWEST_TRAINED = 50
_SAMPLE = 5000


def read_texts(
    source: Location, target: Location, encoding: str | None = None, codes: tuple[str, str] | None = None
) -> tuple[Corpus, Corpus]:
    for path in (source, target):  # A mistyped target should not wait for the source to be read.
        if not Path(path).exists():
            raise RarelexError(f"{path}: there is no such file or folder.")
    first, second = codes or (None, None)
    return read_corpus(source, encoding, first), read_corpus(target, encoding, second)


def read_corpus(path: Location, encoding: str | None = None, code: str | None = None) -> Corpus:
    """With no `code`, the language is recognised from the text."""
    paragraphs = read_paragraphs(path, encoding=encoding)
    sample = list(islice(paragraphs, _SAMPLE))
    corpus = index_text(chain(sample, paragraphs), Language.of(code) if code else Language.recognised(sample))
    words, trained = int(corpus.counts[corpus.is_word].sum()), len(trained_rows(corpus))
    if words < FEWEST_WORDS or trained < FEWEST_TRAINED:
        raise RarelexError(
            f"{path} has too little text to train on: {words:,} words, {trained:,} of them distinct and seen "
            f"three times. At least {FEWEST_WORDS:,} and {FEWEST_TRAINED} are needed, and texts that do not "
            "translate each other need some hundred thousand words."
        )
    return corpus
