"""Which words behave as nouns, learned from the company that they keep in the text."""

import numpy as np

from rarelex.core import Corpus, Floats, Ints


def mean_by(groups: Ints, values: Floats | Ints, size: int, doubt: float = 1e-9) -> Floats:
    """Each group's mean, as if it had `doubt` more members with the mean of all."""
    totals = np.bincount(groups, values, size) + doubt * (values.mean() if len(values) else 0)
    means: Floats = totals / (np.bincount(groups, minlength=size) + doubt)
    return means


def clause_ends(corpus: Corpus) -> tuple[Ints, Ints]:
    """For each position, whether a clause or heading ends there, and whether a full sentence does.

    The bracket of `open()` ends nothing, and the last word of `/usr/bin` has no space before it.
    """
    apart = np.array([form[0] == " " or not corpus.spaced for form in corpus.forms])[corpus.written]
    apart[corpus.bounds[:-1]] = True
    last = np.zeros(len(apart), bool)
    last[corpus.bounds[1:] - 1] = True
    mark = ~corpus.is_word[corpus.tokens] & (apart | np.roll(apart, -1))
    return (np.roll(mark, -1) | last) & apart, np.roll(mark & last, -1) & ~last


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


def by_shape(corpus: Corpus, nouns: Floats, witnesses: Ints) -> Floats:
    """For each row, the mean of `nouns` over the `witnesses` that end and are capitalised as it is."""
    numbers: dict[tuple[str, bool], int] = {}
    tail = -2 if corpus.spaced else -1
    words = corpus.vocabulary.words
    shapes = np.array([numbers.setdefault((word[tail:], word[0].isupper()), len(numbers)) for word in words])
    means: Floats = mean_by(shapes[witnesses], nouns[witnesses], len(numbers), 2)[shapes]
    return means
