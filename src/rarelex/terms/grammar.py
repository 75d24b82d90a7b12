"""Which words behave as nouns, learned from the company that they keep in the text."""

import numpy as np

from rarelex.core import Corpus, Floats, Ints
from rarelex.language.segmentation import is_grammar

_ROUNDS = 2
_LIKE_THE_ARTICLE = (0.55, 0.85)
_SELDOM = 0.25


def mean_by(groups: Ints, values: Floats | Ints, size: int, doubt: float = 1e-9) -> Floats:
    """Each group's mean, as if it had `doubt` more members with the mean of all."""
    totals = np.bincount(groups, values, size) + doubt * (values.mean() if len(values) else 0)
    means: Floats = totals / (np.bincount(groups, minlength=size) + doubt)
    return means


def clause_ends(corpus: Corpus) -> tuple[Ints, Ints]:
    """For each position, whether a clause or heading ends there, and whether a full sentence does.

    The bracket of `open()` ends nothing, and the last word of `/usr/bin` has no space before it.
    A verb ends its sentence even if its endings were cut off as words of their own, as in 確認|し|ます.
    """
    apart = np.array([form[0] == " " or not corpus.spaced for form in corpus.forms])[corpus.written]
    apart[corpus.bounds[:-1]] = True
    last = np.zeros(len(apart), bool)
    last[corpus.bounds[1:] - 1] = True
    mark = ~corpus.is_word[corpus.tokens] & (apart | np.roll(apart, -1))
    ends = np.roll(mark & last, -1) & ~last
    ending = np.array([is_grammar(key) for key in corpus.vocabulary.keys])[corpus.tokens]
    ending[corpus.bounds[:-1]] = False
    stems = np.flatnonzero(~ending)
    ends[stems[:-1]] = ends[stems[1:] - 1]
    return (np.roll(mark, -1) | last) & apart, ends


def nouns_company(corpus: Corpus, content: Ints, likely_nouns: Floats) -> tuple[Floats, Floats]:
    """For each position, how much its left and its right neighbour mark a noun, in standard deviations.

    The likely nouns show which neighbours on the left do (an article, but not an auxiliary), and those show
    which do on the right. All content words count as one neighbour, and so do the edges of sentences.
    """
    tokens, size = corpus.tokens, len(content)
    classes = np.where(content, size, np.arange(size)).astype(np.int32)[tokens]
    left, right = np.roll(classes, 1), np.roll(classes, -1)
    left[corpus.bounds[:-1]] = right[corpus.bounds[1:] - 1] = size + 1
    places = np.flatnonzero(content[tokens])
    if not len(places):
        return np.zeros(len(tokens)), np.zeros(len(tokens))

    def learn(neighbours: Ints, nouns: Floats) -> Floats:
        marks = mean_by(neighbours[places], nouns[tokens[places]], size + 2, 20)[neighbours]
        standard: Floats = (marks - marks[places].mean()) / (marks[places].std() + 1e-6)
        return standard.clip(-3, 3).astype(np.float32)

    before = learn(left, likely_nouns)
    return before, learn(right, mean_by(tokens, before, size, 3))


def standing_alone(corpus: Corpus, content: Ints, lemma: Ints) -> Floats:
    """For each row, from 0 to 1, whether it ever makes a noun phrase by itself: the rotor, but not the axial.

    The word after which most different words stand alone is taken for an article. Other words open noun
    phrases as far as the same words stand alone after them. A rare word gets the benefit of the doubt.
    """
    size, lemmas, held = len(lemma), lemma[corpus.tokens], content[corpus.tokens]
    alone = held & ~np.roll(held, -1)
    alone[corpus.bounds[1:] - 1] = held[corpus.bounds[1:] - 1]
    alone &= np.roll((corpus.is_plain & ~content)[corpus.tokens], 1)
    alone[corpus.bounds[:-1]] = False
    places, counts = np.flatnonzero(alone), np.bincount(lemmas[held], minlength=size)
    if not len(places):
        return np.ones(size)
    pairs, seen = np.unique(corpus.tokens[places - 1] * np.int64(size) + lemmas[places], return_counts=True)
    openers, nouns = np.divmod(pairs, size)
    article = np.bincount(openers).argmax()
    evidence = seen * (openers == article)
    for _ in range(_ROUNDS):
        found, expected = np.bincount(nouns, evidence, size), counts * evidence.sum() / counts.sum()
        others = found[nouns] - evidence * (openers != article)
        trust = np.sqrt(seen) * (expected / (expected + 1))[nouns]
        shared = np.bincount(openers, trust * np.minimum((others + 0.5) / (expected[nouns] + 0.5), 1))
        likeness = shared / (np.bincount(openers, trust) + 2)
        evidence = seen * np.interp(likeness / likeness[article], _LIKE_THE_ARTICLE, (0, 1))[openers]
    ratio = (np.bincount(nouns, evidence, size) + 0.5) / (counts * evidence.sum() / counts.sum() + 0.5)
    standing: Floats = (ratio**2 / (ratio**2 + _SELDOM**2))[lemma]
    return standing


def by_shape(corpus: Corpus, nouns: Floats, witnesses: Ints) -> Floats:
    """For each row, the mean of `nouns` over the `witnesses` that end and are capitalised as it is."""
    numbers: dict[tuple[str, bool], int] = {}
    tail = -2 if corpus.spaced else -1
    words = corpus.vocabulary.words
    shapes = np.array([numbers.setdefault((word[tail:], word[0].isupper()), len(numbers)) for word in words])
    means: Floats = mean_by(shapes[witnesses], nouns[witnesses], len(numbers), 2)[shapes]
    return means
