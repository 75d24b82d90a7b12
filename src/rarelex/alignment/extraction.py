"""From links between words to pairs of expressions (Koehn et al. 2003)."""

from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array, vstack

from rarelex.alignment.listing import LONGEST, Listing
from rarelex.alignment.phrase_table import PhraseTable
from rarelex.alignment.renderings import SPOT, Links
from rarelex.alignment.table import LinkCounts
from rarelex.core import Corpus, Floats, Ints
from rarelex.engine.threads import slices

_MOST_TAKEN_IN = 3
_KEPT, _LEAST_DICE, _BLOCK = 25, 0.05, 2000
# A link that a neighbouring word shares, as with a part of a compound, counts for this much.
_SHARED = 0.1
_SURE = 0.3
_NONE = np.iinfo(np.int32).max


class _Spans(NamedTuple):
    """For each source position: the first and last target position that it is linked to, and the trust."""

    first: Ints
    last: Ints
    trust: Floats


def extract(links: Links, source: Listing, target: Listing) -> PhraseTable:
    size = len(links.source.tokens) + LONGEST + 2  # With room to look past either end.
    spans = _Spans(np.full(size, _NONE, np.int32), np.full(size, -1, np.int32), np.zeros(size, np.float32))
    for column, values in zip(spans, (links.first // SPOT, links.last // SPOT, links.trust), strict=True):
        column[links.positions] = values
    tight, around, set_off = _linked_forms(source, target, spans)
    ours, theirs = (_by_expression(side) for side in (source, target))
    sentences, partners, trust = _matches(links, spans)
    together = _together(_bags(links.source, source)[sentences], _bags(links.target, target)[partners], trust)
    sure = trust >= _SURE / 2
    return PhraseTable(
        source.expressions,
        target.expressions,
        together,
        LinkCounts.of(ours.T @ tight @ theirs),
        LinkCounts.of(ours.T @ around @ theirs),
        LinkCounts.of(around),
        LinkCounts.of(set_off),
        (_share(links.source, sentences[sure]), _share(links.target, partners[sure])),
    )


def _linked_forms(source: Listing, target: Listing, spans: _Spans) -> list[Any]:
    """The tables `tight`, `around` and `set_off`, each of (source forms, target forms)."""
    free = np.ones(target.at.shape[1] + LONGEST, np.int32)
    free[spans.first[spans.trust >= _SURE]] = free[spans.last[spans.trust >= _SURE]] = 0
    free_before = np.append(0, free.cumsum())
    shape = len(source.expressions.forms), len(target.expressions.forms)
    tables = [csr_array(shape, dtype=np.float32) for _ in range(3)]
    for length, forms in enumerate(source.at, 1):
        places, first, last, weight = _linked_runs(np.flatnonzero(forms >= 0), length, spans)
        is_set_off = source.opens[places] & source.closes[places + length - 1]
        for left, right in product(range(_MOST_TAKEN_IN + 1), repeat=2):
            start, stop = np.maximum(first - left, 0), last + right + 1
            taken = free_before[first] - free_before[start] + free_before[stop] - free_before[last + 1]
            rows = np.flatnonzero((taken == left + right) & (stop - start <= LONGEST))
            rows = rows[target.at[(stop - start - 1)[rows], start[rows]] >= 0]
            start, stop = start[rows], stop[rows]
            cells = forms[places[rows]], target.at[stop - start - 1, start]
            both = is_set_off[rows] & target.opens[start] & target.closes[stop - 1]
            around = weight[rows]
            for index, counts in enumerate((around * (left + right == 0), around, around * both)):
                tables[index] += csr_array((counts, cells), shape)
    return tables


def _linked_runs(places: Ints, length: int, spans: _Spans) -> tuple[Ints, Ints, Ints, Floats]:
    """Those of the runs that are linked to a short stretch: position, first and last target, and weight."""
    words = places[:, None] + np.arange(length)
    first, last = spans.first[words].min(axis=1), spans.last[words].max(axis=1)
    short = (last >= 0) & (last - first < LONGEST)
    places, first, last, trust = places[short], first[short], last[short], spans.trust[words[short]]
    near = places[:, None] + [-2, -1, length, length + 1]
    shared = (spans.first[near] <= last[:, None]) & (spans.last[near] >= first[:, None])
    weight = (trust.mean(axis=1) + trust[:, [0, -1]].min(axis=1)) / 2
    return places, first, last, weight * np.where(shared.any(axis=1), _SHARED, 1).astype(np.float32)


def _by_expression(side: Listing) -> Any:
    owners = side.expressions.owners
    shape = len(owners), len(side.expressions)
    return csr_array((np.ones(len(owners), np.float32), owners, np.arange(len(owners) + 1)), shape)


def _matches(links: Links, spans: _Spans) -> tuple[Ints, Ints, Floats]:
    """Each matched source sentence, its partner, and the trust in the match."""
    trust, partners = (
        np.maximum.reduceat(each, links.source.bounds[:-1]) for each in (spans.trust, spans.last)
    )
    sentences = np.flatnonzero(trust > 0)
    return sentences, links.target.sentence_at(partners[sentences]), trust[sentences]


def _bags(text: Corpus, side: Listing) -> Any:
    """(sentences, expressions), with a 1 where the sentence has the expression."""
    bags = csr_array((len(text), len(side.expressions)), dtype=bool)
    for forms in side.at:  # All lengths at once would be the fit's peak of memory.
        places = np.flatnonzero(forms >= 0)
        cells = text.sentence_at(places), side.expressions.owners[forms[places]]
        bags += csr_array((np.ones(len(places), bool), cells), bags.shape)
    return bags.astype(np.float32)


def _together(ours: Any, theirs: Any, trust: Floats) -> LinkCounts:
    """The full product would be huge, so each source expression keeps its best few by Dice's coefficient."""
    totals, asking, blocks = (trust @ ours, trust @ theirs), (ours.T * trust).tocsr(), []
    for part in slices(asking.shape[0], _BLOCK):
        cells = (asking[part] @ theirs).tocoo()
        dice = 2 * cells.data / (totals[0][part][cells.row] + totals[1][cells.col] + 1)
        kept = np.flatnonzero(dice >= _LEAST_DICE)
        kept = kept[np.lexsort((-dice[kept], cells.row[kept]))]
        kept = kept[np.arange(len(kept)) - np.searchsorted(cells.row[kept], cells.row[kept]) < _KEPT]
        blocks.append(csr_array((cells.data[kept], (cells.row[kept], cells.col[kept])), cells.shape))
    return replace(LinkCounts.of(vstack(blocks)), row_totals=totals[0], column_totals=totals[1])


def _share(text: Corpus, sentences: Ints) -> float:
    return round(float(np.diff(text.bounds)[np.unique(sentences)].sum() / len(text.tokens)), 4)
