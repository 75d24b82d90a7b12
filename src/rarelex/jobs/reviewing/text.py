"""One of a model's texts, ready to be quoted."""

from collections import Counter
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple
from unicodedata import bidirectional

import numpy as np

from rarelex.core import Corpus, Ints
from rarelex.core.corpus import spans
from rarelex.language import Language
from rarelex.language.forms import forms_of
from rarelex.language.keys import key_of

_IDEAL_WORDS = 14
_AROUND = 30


class Quotation(NamedTuple):
    """A sentence in pieces, each with whether it is highlighted."""

    pieces: list[tuple[str, bool]]
    document: str

    @property
    def direction(self) -> str:
        """A browser would go by the first letter, but an Arabic sentence often opens with a Latin name."""
        kinds = Counter(bidirectional(letter) for text, _ in self.pieces for letter in text)
        return "rtl" if 2 * (kinds["R"] + kinds["AL"]) > kinds["L"] else "ltr"


def forms_in(corpus: Corpus, terms: Iterable[str]) -> dict[str, int]:
    """The folded forms that a text has of any of the terms, commonest first, with their counts."""
    found: dict[str, int] = {}
    for term in filter(None, terms):
        key = key_of(term, Language(corpus.language))
        found |= forms_of(corpus, key) or ({key: corpus.count(key)} if corpus.count(key) else {})
    return dict(sorted(found.items(), key=lambda form: -form[1]))


class Text:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        lengths = np.maximum(np.diff(corpus.bounds), 1)
        signs = np.diff(np.append(0, np.cumsum(~corpus.is_plain[corpus.tokens]))[corpus.bounds])
        # Low for a line of prose, and high for headings, code and very long sentences.
        self.unclarity = np.abs(np.log(lengths / _IDEAL_WORDS)) + 4 * signs / lengths

    def positions(self, forms: Iterable[str]) -> Ints:
        """Of every word in every occurrence of these folded forms, ascending."""
        found: list[Ints] = [np.zeros(0, np.int64)]
        for key in forms:
            if len(starts := self.corpus.occurrences(key)):
                found.append(spans(starts, np.full(len(starts), len(self.corpus.rows_of(key)))))
        return np.unique(np.concatenate(found))

    def sentences(self, positions: Ints) -> Ints:
        """Those that hold the positions, clearest first."""
        found = np.unique(self.corpus.sentence_at(positions))
        return found[np.argsort(self.unclarity[found], kind="stable")]

    def quote(self, sentence: int, marked: Ints) -> Quotation:
        """The whole sentence or, of a long one, what stands around the first of the `marked` positions."""
        first, last = self.corpus.bounds[sentence : sentence + 2].tolist()
        inside = marked[slice(*np.searchsorted(marked, [first, last]))].tolist()
        middle = inside[0] if inside else first + _AROUND
        start, stop = max(first, middle - _AROUND), min(last, middle + _AROUND)
        pieces = [("…" * (start > first), False)]
        for is_marked, run in groupby(range(start, stop), inside.__contains__):
            words = "".join(self.corpus.forms[self.corpus.written[position]] for position in run)
            pieces += [(" " * words.startswith(" "), False), (words.lstrip(" "), is_marked)]
        pieces.append((" …" * (stop < last), False))
        return Quotation([piece for piece in pieces if piece[0]], self.corpus.document(sentence))
