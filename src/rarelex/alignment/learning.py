"""Match sentences with the lexicon, learn a better lexicon from the matches, and again."""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from rarelex.alignment.aligner import Aligner, LinkTables
from rarelex.alignment.given import NOTHING_GIVEN, GivenPairs
from rarelex.alignment.matching import Bags, Matches, match
from rarelex.alignment.pieces import Pieces
from rarelex.alignment.readout import piece_counts, word_counts, word_links
from rarelex.alignment.table import LinkCounts
from rarelex.alignment.texts import AlignedTexts
from rarelex.core import Dictionary, Floats, Ints, Vocabulary, progress
from rarelex.core.corpus import Corpus
from rarelex.core.messages import Advance
from rarelex.engine.threads import slices

_MOST_ROUNDS = 12
_GIVEN_ROUNDS = 4
_GROWTH = 1.05
_BUDGET = 2000
_LEAST_TRUST = 0.05
_LOOSE_BATCH = 100_000
_RARE = 100


def align_texts(
    source: Corpus, target: Corpus, pairs: Dictionary, given: GivenPairs = NOTHING_GIVEN
) -> AlignedTexts:
    """Start from the pairs of words, the strings that both texts have, and the `given` sentences."""
    with progress("Indexing the sentences"):
        left, right = Pieces.of(source), Pieces.of(target)
        aligner, bags = Aligner.of(left, right, _known(left, right, pairs)), (Bags.of(left), Bags.of(right))
        given = given.within(left, right)
        free = tuple(map(Bags.of, (left, right), given.pairs.T)) if len(given.pairs) else bags
    matches, lexicon = _bootstrap(aligner, free[0], free[1], given)
    with progress("Matching the sentences of rare words", 1) as advance:
        sure, trust = given.beside(*_trusted(matches, hopeful=False))
        unsure = match(*bags, lexicon.pieces, _wanting(source, sure[trust >= 0.5, 0]), _BUDGET // 2, advance)
    with progress("Aligning the words"):
        loose = _loose_counts(aligner, unsure, lexicon)
        linked = aligner.link(sure, lexicon)
    return AlignedTexts(
        source,
        target,
        LinkCounts.of(word_counts(left, right, linked, trust)),
        LinkCounts.of(piece_counts(left, right, linked, trust)),
        LinkCounts.of(loose),
        word_links(left, right, linked, trust),
    )


def _bootstrap(aligner: Aligner, ours: Bags, theirs: Bags, given: GivenPairs) -> tuple[Matches, LinkTables]:
    """Go on for as long as the number of sure matches grows."""
    lexicon, before = aligner.known, 0.0
    for _ in range(_GIVEN_ROUNDS if len(given.pairs) else 0):
        lexicon = aligner.learn(aligner.link(given.pairs, lexicon), given.trust)
    for number in range(1, _MOST_ROUNDS + 1):
        with progress(f"Matching sentences, round {number}", 1) as advance:
            matches = _match_smaller(ours, theirs, lexicon.pieces, advance)
            pairs, trust = given.beside(*_trusted(matches, hopeful=True))
            for _ in range(2):
                lexicon = aligner.learn(aligner.link(pairs, lexicon), trust)
        if (found := float(matches.trust().sum())) <= _GROWTH * before:
            break
        before = found
    return matches, lexicon


def _trusted(matches: Matches, *, hopeful: bool) -> tuple[Ints, Floats]:
    trust = matches.trust(hopeful=hopeful)
    return matches.pairs[trust >= _LEAST_TRUST], trust[trust >= _LEAST_TRUST]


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


def _loose_counts(aligner: Aligner, unsure: Matches, lexicon: LinkTables) -> Any:
    """Links in sentences that are merely alike. They are many, so only their sums are kept."""
    return sum(
        piece_counts(
            aligner.source,
            aligner.target,
            aligner.link(unsure.pairs[part], lexicon),
            (2 * unsure.scores[part]) ** 2,
        )
        for part in slices(max(len(unsure.pairs), 1), _LOOSE_BATCH)
    )
