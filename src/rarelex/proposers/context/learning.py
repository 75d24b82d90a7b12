"""Match sentences with the lexicon, learn a better lexicon from the matches, and again."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from rarelex.data import Dictionary, Floats, Ints, Vocabulary, progress
from rarelex.data.corpus import Corpus
from rarelex.data.messages import Advance
from rarelex.proposers.context.alignment import Aligner, Linked
from rarelex.proposers.context.kin import alphabet
from rarelex.proposers.context.matching import Bags, Matches, match
from rarelex.proposers.context.pieces import Pieces
from rarelex.proposers.context.proposer import Context
from rarelex.proposers.context.renderings import SPOT, Links
from rarelex.proposers.context.table import Table

ROUNDS = 3
_BUDGET = 2000
_LEAST_TRUST = 0.05
_FIRM_LINK = 0.15
_RARE = 100


def learn_context(source: Corpus, target: Corpus, pairs: Dictionary) -> Context:
    """Start from the given pairs and from the strings that both texts have."""
    with progress("Matching sentences", ROUNDS + 1) as advance:
        left, right = Pieces.of(source), Pieces.of(target)
        aligner, bags = Aligner.of(left, right, _known(left, right, pairs)), (Bags.of(left), Bags.of(right))
        lexicon = aligner.known
        for _ in range(ROUNDS):
            matches = _match_smaller(*bags, lexicon.pieces, advance)
            trust = matches.trust()
            sure, trust = matches.pairs[trust >= _LEAST_TRUST], trust[trust >= _LEAST_TRUST]
            for _ in range(2):
                linked = aligner.link(sure, lexicon)
                lexicon = aligner.learn(linked, trust)
        unsure = match(*bags, lexicon.pieces, _wanting(source, sure[trust >= 0.5, 0]), _BUDGET // 2, advance)
        loose = aligner.link(unsure.pairs, lexicon)
    weights = linked.chance * trust[linked.pair]
    return Context(
        source,
        target,
        _word_table(left, right, linked, weights),
        _piece_table(left, right, linked, weights),
        _piece_table(left, right, loose, loose.chance * (2 * unsure.scores[loose.pair]) ** 2),
        _links(left, right, linked, trust),
        *(alphabet(c.vocabulary, np.flatnonzero(c.is_plain & (c.counts > 1))) for c in (source, target)),
    )


def _known(left: Pieces, right: Pieces, pairs: Dictionary) -> Any:
    ours, theirs = Vocabulary(left.keys), Vocabulary(right.keys)
    twins = theirs.find(ours.keys)
    rows = np.concatenate(
        [pairs.rows(ours, theirs), np.stack([np.arange(len(ours)), twins], axis=1)[twins >= 0]]
    )
    cells = np.unique(rows, axis=0).astype(np.int32)
    return csr_array((np.ones(len(cells), np.float32), tuple(cells.T)), (len(ours), len(theirs)))


def _match_smaller(ours: Bags, theirs: Bags, counts: Any, advance: Advance) -> Matches:
    """Every translated pair has a sentence in the smaller text, so only that one has to ask."""
    if len(theirs.inverted.mass) < len(ours.inverted.mass):
        return _match_smaller(theirs, ours, counts.T, advance).swapped()
    return match(ours, theirs, counts, np.arange(len(ours.inverted.mass)), _BUDGET, advance)


def _wanting(source: Corpus, matched: Ints) -> Ints:
    """The sentences that have a rare word and no sure match."""
    rare = source.is_plain & (source.counts <= _RARE)
    return np.setdiff1d(source.sentence_at(np.flatnonzero(rare[source.tokens])), matched)


def _word_table(left: Pieces, right: Pieces, linked: Linked, weights: Floats) -> Table:
    """Two words are linked as far as the pieces of the longer one are."""
    ours, theirs = (
        left.corpus.tokens[left.locate(linked.left)[0]],
        right.corpus.tokens[right.locate(linked.right)[0]],
    )
    return _table(left, right, ours, theirs, weights / np.maximum(left.sizes[ours], right.sizes[theirs]))


def _piece_table(left: Pieces, right: Pieces, linked: Linked, weights: Floats) -> Table:
    return _table(left, right, left.tokens[linked.left], right.tokens[linked.right], weights)


def _table(left: Pieces, right: Pieces, rows: Ints, columns: Ints, weights: Floats) -> Table:
    counts = csr_array((weights.astype(np.float32), (rows, columns)), (len(left.keys), len(right.keys)))
    counts = counts[: len(left.sizes), : len(right.sizes)]
    counts.data[counts.data < 0.005] = 0
    counts.eliminate_zeros()
    return Table.of(counts)


def _links(left: Pieces, right: Pieces, linked: Linked, trust: Floats) -> Links:
    """For each source word, the stretch of the target to which it is firmly linked in its best match."""
    pair, ours, theirs, chance = (column[linked.chance >= _FIRM_LINK] for column in linked)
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
        np.maximum.reduceat((chance * trust[pair])[kept], runs),
    )
