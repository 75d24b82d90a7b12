"""How both texts use a term and its translation."""

from collections.abc import Collection, Sequence
from typing import Generic, NamedTuple, TypeVar

import numpy as np

from rarelex.alignment.renderings import SPOT, Links
from rarelex.core import Ints
from rarelex.jobs.reviewing.text import Quotation, Text

# Below this, the two sentences are too often merely on the same subject to be shown as translations.
_TRUSTED = 0.3
T = TypeVar("T")


class SentencePair(NamedTuple):
    """Two sentences that translate each other, and the target's words at `linked` that render the term."""

    source: int
    target: int
    linked: Ints
    rendering: str


class Section(NamedTuple, Generic[T]):
    """The first few of `total` items."""

    shown: list[T]
    total: int


class Concordance(NamedTuple):
    """Pairs of sentences that use the translation, pairs that do not, and each text's other sentences."""

    agreeing: Section[tuple[Quotation, Quotation]]
    differing: Section[tuple[Quotation, Quotation]]
    source: Section[Quotation]
    target: Section[Quotation]


class Concordancer:
    """Terms are given as their folded forms."""

    def __init__(self, links: Links) -> None:
        self._links = links
        self.source, self.target = Text(links.source), Text(links.target)

    def pairs(self, forms: Collection[str]) -> list[SentencePair]:
        """The best-matched sentences that hold a form of the term, clearest first."""
        found: dict[int, SentencePair] = {}
        for form in forms:
            linked = (part.tolist() for part in self._links.linked(form))
            for start, first, last, trust in zip(*linked, strict=True):
                if trust >= _TRUSTED:
                    words = np.arange(first // SPOT, last // SPOT + 1)
                    ours = int(self._links.source.sentence_at(start))
                    theirs = int(self._links.target.sentence_at(words[0]))
                    found.setdefault(
                        ours, SentencePair(ours, theirs, words, self._links.between(first, last))
                    )
        return sorted(found.values(), key=lambda pair: self.source.unclarity[pair.source])

    def agreeing(self, pairs: Sequence[SentencePair], translations: Collection[str]) -> list[SentencePair]:
        """Those whose target sentence has one of these forms, as words or inside a compound."""
        having = set(self._links.target.sentence_at(self.target.positions(translations)).tolist())
        return [pair for pair in pairs if pair.target in having or pair.rendering in translations]

    def concordance(
        self, forms: Collection[str], pairs: Sequence[SentencePair], translations: Collection[str], most: int
    ) -> Concordance:
        """`most` of each section, for the term with these `forms` and `pairs`."""
        ours, theirs = self.source.positions(forms), self.target.positions(translations)
        having = self._links.target.sentence_at(theirs)
        agreeing = self.agreeing(pairs, translations)
        sure = {pair.source for pair in agreeing}
        differing = [pair for pair in pairs if pair.source not in sure]

        def side_by_side(pair: SentencePair) -> tuple[Quotation, Quotation]:
            marked = theirs if pair.target in having else pair.linked
            return self.source.quote(pair.source, ours), self.target.quote(pair.target, marked)

        return Concordance(
            Section([side_by_side(pair) for pair in agreeing[:most]], len(agreeing)),
            Section([side_by_side(pair) for pair in differing[:most]], len(differing)),
            _others(self.source, ours, [pair.source for pair in pairs], most),
            _others(self.target, theirs, [pair.target for pair in pairs], most),
        )


def _others(text: Text, marked: Ints, paired: Sequence[int], most: int) -> Section[Quotation]:
    sentences = text.sentences(marked)
    sentences = sentences[~np.isin(sentences, paired)]
    return Section([text.quote(sentence, marked) for sentence in sentences[:most].tolist()], len(sentences))
