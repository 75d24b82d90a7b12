"""Which pieces of matched sentences translate each other, by expectation maximisation."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array

from rarelex.alignment.hmm import HmmText, link
from rarelex.alignment.pieces import Pieces
from rarelex.alignment.table import SparseRows
from rarelex.core import Floats, Ints
from rarelex.engine.threads import in_parallel, slices

_STEM = 5
_LEAST_COUNT = 0.02


class Linked(NamedTuple):
    """Link k joins the places `left[k]` and `right[k]` of the two texts' pieces, within match `pair[k]`."""

    pair: Ints
    left: Ints
    right: Ints
    chance: Floats

    def weights(self, trust: Floats) -> Floats:
        """Each link's chance, times the trust in its match."""
        weights: Floats = np.multiply(self.chance, trust[self.pair])
        return weights


class LinkTables(NamedTuple):
    """Expected links between pieces, and between their stems: inflected forms pool their evidence there."""

    pieces: Any
    stems: Any


@dataclass(frozen=True, eq=False)
class Aligner:
    """`known` is (source pieces, target pieces), with a 1 for each pair that is given."""

    source: Pieces
    target: Pieces
    known: LinkTables
    source_stems: Any
    target_stems: Any

    @classmethod
    def of(cls, source: Pieces, target: Pieces, known: Any) -> "Aligner":
        left, right = source.stems(_STEM), target.stems(_STEM)
        return cls(source, target, LinkTables(known, left.T @ known @ right), left, right)

    def link(self, pairs: Ints, lexicon: LinkTables) -> Linked:
        sides = (
            _side(self.source, self.source_stems, lexicon, 1),
            _side(self.target, self.target_stems, lexicon, 0),
        )
        tables = SparseRows.of(lexicon.pieces), SparseRows.of(lexicon.stems)

        def work(part: slice) -> tuple[Ints, Ints, Ints, Floats]:
            where, chance = link(np.ascontiguousarray(pairs[part]), *sides, *tables)
            return (where[:, 0] + part.start).astype(np.int32), where[:, 1], where[:, 2], chance

        results = [work(slice(0, 0)), *in_parallel(work, slices(len(pairs), 4096))]
        return Linked(*map(np.concatenate, zip(*results, strict=True)))

    def learn(self, linked: Linked, trust: Floats) -> LinkTables:
        left, right = self.source.tokens[linked.left], self.target.tokens[linked.right]
        weights = linked.weights(trust)
        stems = self.source_stems.indices[left], self.target_stems.indices[right]
        return LinkTables(
            self.known.pieces + _leaving_one_out(weights, (left, right), self.known.pieces.shape),
            self.known.stems + _leaving_one_out(weights, stems, self.known.stems.shape),
        )


def _side(text: Pieces, stems: Any, lexicon: LinkTables, axis: int) -> HmmText:
    frequency = text.counts / text.counts.sum()
    by_stem = (stems.T @ frequency)[stems.indices], lexicon.stems.sum(axis=axis)[stems.indices]
    columns = (frequency, lexicon.pieces.sum(axis=axis), *by_stem)
    return HmmText(
        text.tokens, text.bounds, stems.indices, *(column.astype(np.float32) for column in columns)
    )


def _leaving_one_out(weights: Floats, cells: tuple[Ints, Ints], shape: tuple[int, int]) -> Any:
    """Each cell's sum of weights, less a typical one of them: sum(w) - sum(w²) / sum(w).

    Otherwise a link that was seen once would vouch for itself, and rare words would collect whole sentences.
    """
    sums, squares = (csr_array((values, cells), shape) for values in (weights, weights**2))
    sums.data -= squares.data / np.maximum(sums.data, 1e-9)
    sums.data[sums.data < _LEAST_COUNT] = 0
    sums.eliminate_zeros()
    return sums
