"""From links between pieces to what the model stores."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from rarelex.alignment.aligner import Linked
from rarelex.alignment.pieces import Pieces
from rarelex.alignment.renderings import SPOT, Links
from rarelex.core import Floats, Ints

_FIRM_LINK = 0.15
_LEAST_COUNT = 0.005


def word_counts(left: Pieces, right: Pieces, linked: Linked, trust: Floats) -> Any:
    """(source words, target words). Two words are linked as far as the pieces of the longer one are."""
    ours = left.corpus.tokens[left.locate(linked.left)[0]]
    theirs = right.corpus.tokens[right.locate(linked.right)[0]]
    shares = linked.weights(trust) / np.maximum(left.sizes[ours], right.sizes[theirs])
    return _summed(left, right, ours, theirs, shares)


def piece_counts(left: Pieces, right: Pieces, linked: Linked, trust: Floats) -> Any:
    """(source words, target words), wherever either stands: alone, or inside a compound."""
    return _summed(left, right, left.tokens[linked.left], right.tokens[linked.right], linked.weights(trust))


def _summed(left: Pieces, right: Pieces, rows: Ints, columns: Ints, weights: Floats) -> Any:
    counts = csr_array((weights.astype(np.float32), (rows, columns)), (len(left.keys), len(right.keys)))
    counts = counts[: len(left.sizes), : len(right.sizes)]
    counts.data[counts.data < _LEAST_COUNT] = 0
    counts.eliminate_zeros()
    return counts


def word_links(left: Pieces, right: Pieces, linked: Linked, trust: Floats) -> Links:
    """For each source word, the stretch of the target to which it is firmly linked in its best match."""
    firm = linked.chance >= _FIRM_LINK
    pair, ours, theirs = linked.pair[firm], linked.left[firm], linked.right[firm]
    positions = left.locate(ours)[0]
    sentences = left.corpus.sentence_at(positions)
    best = np.zeros(len(left.corpus), pair.dtype)
    order = np.argsort(trust[pair], kind="stable")
    best[sentences[order]] = pair[order]
    kept = np.flatnonzero(best[sentences] == pair)
    words = left.corpus.tokens[positions]
    kept = kept[np.lexsort((positions[kept], words[kept]))]
    runs = np.flatnonzero(np.diff(positions[kept], prepend=-1))
    partners, extents = right.locate(theirs[kept])
    spots = partners[:, None] * SPOT + np.minimum(extents, SPOT - 1)
    return Links(
        left.corpus,
        right.corpus,
        np.searchsorted(words[kept[runs]], np.arange(len(left.sizes) + 1)),
        positions[kept[runs]].astype(np.uint32),
        np.minimum.reduceat(spots[:, 0], runs),
        np.maximum.reduceat(spots[:, 1], runs),
        np.maximum.reduceat(linked.weights(trust)[firm][kept], runs),
    )
