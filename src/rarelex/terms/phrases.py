"""Which words are general, and which runs of words are terms. No language has a list here."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from rarelex.core import Corpus, Embeddings, Floats, Ints, Vocabulary, unit
from rarelex.language import Language

LONGEST_PHRASE = 4
_FEWEST_OCCURRENCES = 3
_COMMONEST = 50
_FREQUENT = 600
_LEAST_ASSOCIATION = 0.25
_LEAST_CLOSING = 0.15
_MOST_EXTENDED = 0.8


def generality(embeddings: Embeddings) -> Floats:
    """Each word's cosine with the mean of the commonest words, after centring.

    A word that turns up on any subject keeps the same company as "the" and "of" do, and a term does not.
    """
    vectors = embeddings.vectors
    centre = unit(vectors[:: max(1, len(vectors) // 10_000)]).mean(axis=0)
    common = unit(unit(unit(vectors[:_COMMONEST]) - centre).mean(axis=0))
    blocks = (vectors[start : start + 4096] for start in range(0, len(vectors), 4096))
    return np.concatenate([unit(unit(block) - centre) @ common for block in blocks])


def with_phrases(corpus: Corpus, embeddings: Embeddings) -> Corpus:
    """Find the terms of two to four words.

    A term recurs, neither starts nor ends with a function word, has a first and a last word that attract
    each other (normalised pointwise mutual information), often ends a clause, and is not merely part of a
    longer term.
    """
    closes, size = _closes(corpus), len(corpus.vocabulary)
    closing = (np.bincount(corpus.tokens[closes], minlength=size) + 0.4) / (corpus.counts + 2)
    general = np.zeros(size, np.float32)
    general[corpus.vocabulary.find(embeddings.vocabulary.keys)] = generality(embeddings)
    counts, spellings, fold = {}, {}, Language(corpus.language).fold
    for starts, length in _runs(corpus, ~_function_words(corpus, general, closing), closes):
        phrase = corpus.spelling_at(starts, length)
        if " " in phrase or not (corpus.spaced or fold(phrase) in corpus.vocabulary):
            counts[fold(phrase)], spellings[fold(phrase)] = len(starts), phrase
    phrases = sorted(_whole(counts), key=lambda phrase: (-counts[phrase], phrase))
    return replace(
        corpus,
        closing=closing.astype(np.float32),
        generality=general,
        phrases=Vocabulary([spellings[phrase] for phrase in phrases], phrases),
        phrase_counts=np.array([counts[phrase] for phrase in phrases], np.int64),
    )


def _runs(corpus: Corpus, content: Ints, closes: Ints) -> Iterator[tuple[Ints, int]]:
    """Each likely term's positions and length. Only runs that recur are extended by another word."""
    tokens = corpus.tokens
    usable = corpus.is_plain & (corpus.counts >= _FEWEST_OCCURRENCES)
    continues = np.roll(usable[tokens], -1)
    continues[corpus.bounds[1:] - 1] = False
    starts = np.flatnonzero((usable & content)[tokens])
    groups = tokens[starts].astype(np.int64)
    for length in range(2, LONGEST_PHRASE + 1):
        going = continues[starts + length - 2]
        starts, heads = starts[going], groups[going]
        last = tokens[starts + length - 1]
        _, first, groups, counts = np.unique(
            heads * len(usable) + last, return_index=True, return_inverse=True, return_counts=True
        )
        good = (counts >= _FEWEST_OCCURRENCES) & content[last[first]]
        good &= np.bincount(groups, closes[starts + length - 1]) >= _LEAST_CLOSING * counts
        apart = corpus.counts[tokens[starts[first]]] * corpus.counts[last[first]]
        good &= np.log(counts * len(tokens) / apart) >= _LEAST_ASSOCIATION * np.log(len(tokens) / counts)
        members = starts[good[groups]][np.argsort(groups[good[groups]], kind="stable")]
        yield from ((places, length) for places in np.split(members, np.cumsum(counts[good]))[:-1])
        recurring = counts[groups] >= _FEWEST_OCCURRENCES
        starts, groups = starts[recurring], groups[recurring]


def _closes(corpus: Corpus) -> Ints:
    """For each position, whether a clause ends there: at the sentence's end, or at a mark beside a space.

    The bracket of `open()` is no such mark, and the last word of `/usr/bin` has no space before it.
    """
    spaced = np.array([form[0] == " " or not corpus.spaced for form in corpus.forms])[corpus.written]
    spaced[corpus.bounds[:-1]] = True
    mark = ~corpus.is_word[corpus.tokens] & (spaced | np.roll(spaced, -1))
    closes: Ints = np.roll(mark, -1)
    closes[corpus.bounds[1:] - 1] = True
    closes &= spaced
    return closes


def _function_words(corpus: Corpus, general: Floats, closing: Floats) -> Ints:
    """The most general twentieth of the frequent words, and those of the top quarter that close little."""
    common = np.flatnonzero(corpus.is_word)[:_FREQUENT]
    rows = common[np.argsort(-general[common])[: len(common) // 4]]
    marks = np.zeros(len(corpus.vocabulary), bool)
    marks[rows] = closing[rows] < _LEAST_CLOSING
    marks[rows[: len(rows) // 5]] = True
    return marks


def _whole(counts: dict[str, int]) -> set[str]:
    """The phrases that do not nearly always stand inside one longer phrase."""
    whole = set(counts)
    for phrase, count in counts.items():
        words = phrase.split(" ")
        for start in range(len(words) - 1):
            for stop in range(start + 2, len(words) + (start > 0)):
                if count >= _MOST_EXTENDED * counts.get(part := " ".join(words[start:stop]), np.inf):
                    whole.discard(part)
    return whole
