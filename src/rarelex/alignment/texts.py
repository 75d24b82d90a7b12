"""Two texts, and the links between their words."""

from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from rarelex.alignment.phrase_table import PhraseTable
from rarelex.alignment.renderings import Links, Remembered
from rarelex.alignment.table import LinkCounts
from rarelex.core import Corpus, Dictionary
from rarelex.core.parts import Part

# With this share of one text in matched sentences, the texts supply most answers.
TRANSLATED_ENOUGH = 0.3
_SURE_COUNT = 1.5
_SURE_SHARE = 0.25


@dataclass(frozen=True, eq=False)
class AlignedTexts(Part):
    """The counts join rows of the two corpora: `words` as they are written, `pieces` also inside compounds,
    and `loose` in sentences that are merely alike. A model of format 1 has no `phrases`.
    """

    key: ClassVar[str] = "texts"
    source: Corpus
    target: Corpus
    words: LinkCounts
    pieces: LinkCounts
    loose: LinkCounts
    links: Links | Remembered
    phrases: PhraseTable | None = None

    def sure_pairs(self) -> Dictionary:
        """Pairs of different words that were linked to each other again and again, surest first."""
        table = self.words
        rows = np.repeat(np.arange(len(table.row_totals)), np.diff(table.bounds))
        dice = 2 * table.values / (table.row_totals[rows] + table.column_totals[table.columns] + 1)
        strong = (table.values >= _SURE_COUNT) & (dice >= _SURE_SHARE)
        sure = np.flatnonzero(strong & self.source.is_plain[rows] & self.target.is_plain[table.columns])
        sure = sure[np.argsort(-dice[sure], kind="stable")]
        left, right = self.source.vocabulary.keys, self.target.vocabulary.keys
        pairs = ((left[s], right[t]) for s, t in zip(rows[sure], table.columns[sure], strict=True))
        return Dictionary.of(pair for pair in pairs if pair[0] != pair[1])

    def without_sentences(self) -> "AlignedTexts":
        """Gives the same evidence for every word and for the phrases that were found, but no examples."""
        if isinstance(self.links, Remembered):
            return self
        linked = np.flatnonzero(np.diff(self.links.bounds)).tolist()
        terms = [*(self.source.vocabulary.keys[row] for row in linked), *self.source.phrases.keys]
        source, target = self.source.without_sentences(), self.target.without_sentences()
        return replace(self, source=source, target=target, links=Remembered.of(self.links, terms))
