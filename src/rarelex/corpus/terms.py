"""Which words are general, and which runs of words are terms. No language has a list here."""

from dataclasses import replace

import numpy as np

from rarelex.data import Embeddings, Floats, Ints, Vocabulary, fold, unit
from rarelex.data.corpus import Corpus

LONGEST_PHRASE = 4
_FEWEST_SENTENCES = 3
_COMMONEST = 50
_FUNCTION_WORDS = 150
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

    A term recurs, holds together at every joint (normalised pointwise mutual information), neither starts
    nor ends with a function word, often stands before punctuation, and is not merely part of a longer term.
    """
    tokens, size = corpus.tokens, len(corpus.vocabulary)
    usable = corpus.is_plain & (corpus.counts >= _FEWEST_SENTENCES)
    edge = usable & ~_function_words(corpus, embeddings)
    continues = np.append(usable[tokens[1:]], False)
    continues[corpus.bounds[1:] - 1] = False
    closes = _closes(corpus)
    starts = np.flatnonzero(edge[tokens]).astype(np.int32)
    groups = tokens[starts].astype(np.int64)
    heads = corpus.counts
    found: dict[str, int] = {}
    spellings: dict[str, str] = {}
    for length in range(2, LONGEST_PHRASE + 1):
        going = continues[starts + length - 2]
        starts, before = starts[going], groups[going]
        last = starts + length - 1
        _, first, groups, counts = np.unique(before * size + tokens[last], True, True, True)
        good = (counts >= _FEWEST_SENTENCES) & edge[tokens[last[first]]]
        good &= np.bincount(groups, closes[last]) >= _LEAST_CLOSING * counts
        tails = corpus.counts[tokens[last[first]]]
        for parts in ((heads[before[first]], tails), (corpus.counts[tokens[starts[first]]], tails)):
            good &= _association(counts, *parts, len(tokens)) >= _LEAST_ASSOCIATION
        members = starts[good[groups]][np.argsort(groups[good[groups]], kind="stable")]
        for places in np.split(members, np.cumsum(counts[good]))[:-1]:
            if " " in (phrase := corpus.spelling_at(places, length)):
                found[fold(phrase)], spellings[fold(phrase)] = len(places), phrase
        recurring = counts[groups] >= _FEWEST_SENTENCES
        starts, groups, heads = starts[recurring], groups[recurring], counts
    phrases = sorted(_whole(found), key=lambda phrase: (-found[phrase], phrase))
    closing = np.bincount(tokens[closes], minlength=size) / (np.bincount(tokens, minlength=size) + 2)
    return replace(
        corpus,
        closing=closing.astype(np.float32),
        phrases=Vocabulary([spellings[p] for p in phrases]),
        phrase_counts=np.array([found[p] for p in phrases], np.int64),
    )


def _closes(corpus: Corpus) -> Ints:
    """For each position, whether a clause ends there: at the sentence's end, or at a mark beside a space.

    The bracket of `open()` is no such mark, and the last word of `/usr/bin` has no space before it.
    """
    spaced = np.array([form[0] == " " for form in corpus.forms])[corpus.written]
    spaced[corpus.bounds[:-1]] = True
    mark = ~corpus.is_word[corpus.tokens] & (spaced | np.roll(spaced, -1))
    closes: Ints = np.roll(mark, -1)
    closes[corpus.bounds[1:] - 1] = True
    return closes & spaced


def _function_words(corpus: Corpus, embeddings: Embeddings) -> Ints:
    """Frequent words that are general."""
    common = embeddings.head(4 * _FUNCTION_WORDS)
    ranked = np.argsort(-generality(embeddings)[: len(common)])[: len(common) // 4]
    marks = np.zeros(len(corpus.vocabulary), bool)
    marks[corpus.vocabulary.find(common.vocabulary.keys[row] for row in ranked)] = True
    return marks


def _association(together: Ints, left: Ints, right: Ints, total: int) -> Floats:
    association: Floats = np.log(together * total / (left * right)) / np.log(total / together)
    return association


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
