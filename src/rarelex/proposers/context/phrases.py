"""The expressions that stand for a term in the matched sentences, with all forms of both counted together."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, Self

import numpy as np

from rarelex.alignment.phrase_table import PhraseTable
from rarelex.alignment.table import LinkCounts
from rarelex.alignment.texts import AlignedTexts
from rarelex.core import Candidates, Columns, Floats, Ints, Supervision
from rarelex.core.chances import best
from rarelex.proposers.context.usage import form_columns, inflected_sources, usage
from rarelex.proposers.proposer import LanguagePair, Opinion, Proposer

_EXPRESSIONS, _FORMS, _DEPTH = 14, 6, 40
# What each kind of count is worth when the proposer orders its own offers.
_WORTH = {"together": 1.0, "tight": 1.0, "around": 0.7}


@dataclass(frozen=True, eq=False)
class Phrases(Proposer):
    """`inflected` says of each target word how often it stands for an inflected word, such as a plural."""

    key: ClassVar[str] = "phrases"
    origin: ClassVar[str] = "context"
    texts: AlignedTexts
    table: PhraseTable
    inflected: Floats

    @classmethod
    def fit(cls, pair: LanguagePair, supervision: Supervision) -> list[Self]:
        texts = pair.texts
        return [cls(texts, texts.phrases, inflected_sources(texts))] if texts and texts.phrases else []

    def consult(self, queries: Sequence[str]) -> Opinion:
        forms, expressions = self.table.source.find(queries, self.texts.source)
        offers = list(map(self._offer, forms.tolist(), expressions.tolist()))
        return Opinion(offers, partial(self._score, forms, expressions))

    def _offer(self, form: int, expression: int) -> dict[str, float]:
        scores: dict[int, float] = {}
        for name, worth in _WORTH.items():
            counts: LinkCounts = getattr(self.table, name)
            for other, count in counts.row(expression, _DEPTH).items():
                totals = counts.row_totals[expression] + counts.column_totals[other]
                scores[other] = scores.get(other, 0) + worth * 2 * count / float(totals + 1)
        target = self.table.target
        offers = target.offers(best(scores, _EXPRESSIONS), self.texts.target)
        for other in (*self.table.set_off.row(form, _FORMS), *self.table.forms.row(form, _FORMS)):
            offers.setdefault(target.forms.keys[other], scores.get(int(target.owners[other]), 0))
        return offers

    def _score(self, source_forms: Ints, source_expressions: Ints, table: Candidates) -> Columns:
        pairs, owner = self.table, table.owner
        forms, expressions = pairs.target.find(table.targets, self.texts.target)
        columns: Columns = {}
        for name in _WORTH:
            columns |= _association(name, getattr(pairs, name), source_expressions[owner], expressions)
        for name in ("forms", "set_off"):
            columns |= _association(name, getattr(pairs, name), source_forms[owner], forms)
        ours = usage(pairs.source, self.texts.source, table.queries, source_forms, source_expressions)
        theirs = usage(pairs.target, self.texts.target, table.targets, forms, expressions)
        columns |= theirs | {f"source_{name}": column[owner] for name, column in ours.items()}
        # A term and its translation are about as common, and as often a heading.
        sizes = np.log(self.texts.target.counts.sum() / self.texts.source.counts.sum())
        for name in ("count", "pooled_count", "alone", "set_off"):
            columns[f"{name}_gap"] = np.abs(theirs[name] - ours[name][owner] - sizes * (theirs[name] > 0))
        columns["same_number"] = (theirs["plain"] == 1) == (ours["plain"] == 1)[owner]
        columns |= form_columns(table, self.texts, pairs.target.agreement, self.inflected)
        columns["longer"] = theirs["words"] - ours["words"][owner]
        columns["matched"] = columns["together_total"] - ours["pooled_count"][owner]
        columns["translated"] = np.full(len(table), np.sqrt(max(pairs.translated)))
        return {name: column.astype(np.float32) for name, column in columns.items()}


def _association(name: str, counts: LinkCounts, ours: Ints, theirs: Ints) -> Columns:
    count = counts.at(ours, theirs)
    row = np.where(ours < 0, 0, counts.row_totals[ours])
    column = np.where(theirs < 0, 0, counts.column_totals[theirs])
    return {
        f"{name}_count": np.log(count + 0.05),
        f"{name}_share": np.sqrt(count / (row + 0.3)),
        f"{name}_back": np.sqrt(count / (column + 0.3)),
        f"{name}_dice": 2 * count / (row + column + 1),
        f"{name}_total": np.log1p(row),
    }
