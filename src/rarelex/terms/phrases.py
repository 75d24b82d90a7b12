"""The likelier phrases of a text, each form with its spelling and its count."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from rarelex.core import Corpus, Floats, Vocabulary
from rarelex.terms.runs import Runs

_LEAST_SCORE = 0.06


def with_phrases(corpus: Corpus, runs: Sequence[Runs], scores: Sequence[Floats]) -> Corpus:
    """Their scores are appended to the `termhood` of the words."""
    counts, best = Counter[str](), dict[str, tuple[str, float]]()
    for own, scored in zip(runs, scores, strict=True):
        for key, spelling, count, score in _spellings(corpus, own, scored):
            if key not in corpus.vocabulary:
                counts[key] += count
                best.setdefault(key, (spelling, score))
    keys = sorted(counts, key=lambda key: (-counts[key], key))
    return replace(
        corpus,
        phrases=Vocabulary([best[key][0] for key in keys], keys),
        phrase_counts=np.array([counts[key] for key in keys], np.int64),
        termhood=np.append(corpus.termhood, [best[key][1] for key in keys]).astype(np.float32),
    )


def _spellings(corpus: Corpus, runs: Runs, scores: Floats) -> Iterator[tuple[str, str, int, float]]:
    """Key, spelling, count and score, the usual spellings first. A capital counts only after another word."""
    kept = scores[runs.owners] >= _LEAST_SCORE
    starts, scores = runs.starts[kept], scores[runs.owners[kept]]
    spellings = np.zeros(len(starts), np.int64)
    for offset in range(runs.length):  # Several times faster than sorting whole rows.
        extended = spellings * len(corpus.forms) + corpus.written[starts + offset]
        _, first, spellings = np.unique(extended, return_index=True, return_inverse=True)
    inside = corpus.is_word[corpus.tokens[starts - 1]] & (corpus.bounds[corpus.sentence_at(starts)] < starts)
    votes, counts = (np.bincount(spellings, each) for each in (inside, corpus.repeats_at(starts)))
    for row in np.lexsort((first, -counts, -votes)).tolist():
        start = starts.item(first[row])
        spelling = corpus.quote(start, start + runs.length)
        word = "" if votes[row] else corpus.vocabulary.words[corpus.tokens.item(start)]
        key = corpus.key_at(start, start + runs.length)
        yield key, word + spelling[len(word) :], int(counts[row]), scores.item(first[row])
