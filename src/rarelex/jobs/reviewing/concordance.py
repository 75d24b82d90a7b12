"""How both texts use a term and its translation."""

from collections.abc import Collection
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from rarelex.alignment.renderings import SPOT, Links
from rarelex.core import Ints
from rarelex.core.corpus import spans
from rarelex.jobs.reviewing.text import Quotation, Text

# Below this, the two sentences are too often merely on the same subject to be shown as translations.
_TRUSTED = 0.5
T = TypeVar("T")
Pair = tuple[Quotation, Quotation]


class Section(NamedTuple, Generic[T]):
    """The first few of `total` items."""

    shown: list[T]
    total: int


class Concordance(NamedTuple):
    """Pairs of sentences that use the translation, pairs that do not, and each text's other sentences."""

    agreeing: Section[Pair]
    differing: Section[Pair]
    source: Section[Quotation]
    target: Section[Quotation]


class Concordancer:
    """Terms are given as their folded forms. Source sentence s is translated by `_partners[s]`, or by -1."""

    def __init__(self, links: Links) -> None:
        self._links = links
        self.source, self.target = Text(links.source), Text(links.target)
        sure = links.trust >= _TRUSTED
        self._partners = np.full(len(links.source), -1)
        ours, theirs = links.positions[sure], links.first[sure] // SPOT
        self._partners[links.source.sentence_at(ours)] = links.target.sentence_at(theirs)

    def translated(self, forms: Collection[str]) -> Ints:
        """The source sentences that have the term and a translation, clearest first."""
        sentences = self.source.sentences(self.source.positions(forms))
        return sentences[self._partners[sentences] >= 0]

    def agree(self, translated: Ints, translations: Collection[str]) -> NDArray[np.bool_]:
        """For each of these source sentences, whether its translation has one of these forms."""
        having = self._links.target.sentence_at(self.target.positions(translations))
        return np.isin(self._partners[translated], having)

    def concordance(self, forms: Collection[str], translations: Collection[str], most: int) -> Concordance:
        """`most` of each section."""
        ours, theirs = self.source.positions(forms), self.target.positions(translations)
        translated, instead = self.translated(forms), self._rendered(forms)
        agrees = self.agree(translated, translations)
        # First those in which the reviewer can be shown what stands for the term.
        differing = translated[~agrees]
        is_marked = np.isin(self._partners[differing], self._links.target.sentence_at(instead))
        differing = differing[np.argsort(~is_marked, kind="stable")]
        return Concordance(
            self._pairs(translated[agrees], ours, theirs, most),
            self._pairs(differing, ours, instead, most),
            _others(self.source, ours, translated, most),
            _others(self.target, theirs, self._partners[translated], most),
        )

    def _rendered(self, forms: Collection[str]) -> Ints:
        """The target's positions to which the term is linked, ascending."""
        found: list[Ints] = [np.zeros(0, np.int64)]
        for _, first, last, _ in map(self._links.linked, forms):
            found.append(spans(first // SPOT, last // SPOT - first // SPOT + 1))
        return np.unique(np.concatenate(found))

    def _pairs(self, sentences: Ints, ours: Ints, theirs: Ints, most: int) -> Section[Pair]:
        shown = [
            (self.source.quote(sentence, ours), self.target.quote(self._partners[sentence], theirs))
            for sentence in sentences[:most].tolist()
        ]
        return Section(shown, len(sentences))


def _others(text: Text, marked: Ints, paired: Ints, most: int) -> Section[Quotation]:
    sentences = text.sentences(marked)
    sentences = sentences[~np.isin(sentences, paired)]
    return Section([text.quote(sentence, marked) for sentence in sentences[:most].tolist()], len(sentences))
