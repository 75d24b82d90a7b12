"""Manuals in two made-up languages. No word looks like its translation.

The source has articles, verbs before their objects, and terms of two nouns. The target has no articles,
puts the verb last, and writes those terms as one word. Both mark the plural with an ending.
"""

from functools import cache

import numpy as np
from twins import CYRILLIC, words

TOPICS = 20
_NAMES = [word for word in words(4000, seed=1) if len(word) > 4]
NOUNS, VERBS, RARE = _NAMES[:400], _NAMES[400:430], _NAMES[430:470]
_IN_TARGET = dict(zip(_NAMES[:470], (word.translate(CYRILLIC) for word in _NAMES[470:]), strict=False))
JOINERS = {"of": "из", "with": "при", "for": "для"}
PHRASES = [f"{NOUNS[TOPICS + topic]} {NOUNS[topic]}" for topic in range(TOPICS)]


def translation(term):
    plural = term.endswith("s")
    return "".join(_IN_TARGET[word] for word in term.removesuffix("s").split()) + "х" * plural


def _sentence(random, rare=None):
    topic = RARE.index(rare) % TOPICS if rare else random.integers(TOPICS)
    nouns = NOUNS[topic::TOPICS]
    terms = [noun + "s" * (random.random() < 0.3) for noun in random.choice(nouns, 4, replace=False)]
    if rare or (
        random.random() < 0.2 and not any(term.removesuffix("s") in PHRASES[topic] for term in terms)
    ):
        terms[random.choice([0, 1, 2, 3, 3])] = rare or PHRASES[topic]
    verb, (first, second) = random.choice(VERBS), random.choice(list(JOINERS), 2)
    a, b, c, d = terms
    source = f"The {a} {first} the {b} {verb} the {c} {second} {d}."
    a, b, c, d = map(translation, terms)
    return source, f"{a.title()} {JOINERS[first]} {b} {c} {JOINERS[second]} {d} {_IN_TARGET[verb]}."


@cache
def texts(shared=1200, apart=600):
    """Each side's sentences: `shared` translated ones, three for each rare word, and `apart` of its own."""
    random = np.random.default_rng(0)
    pairs = [_sentence(random, rare) for rare in [None] * shared + RARE * 3 * (shared > 0)]
    sides = [
        [pair[side] for pair in pairs] + [_sentence(random)[side] for _ in range(apart)] for side in (0, 1)
    ]
    return [random.permutation(side).tolist() for side in sides]


def translated(count, seed=0):
    """Sentences with their translations, and then three for each rare word."""
    random = np.random.default_rng(seed)
    return [_sentence(random, rare) for rare in [None] * count + RARE * 3]


def seeds(count=200):
    return [(noun, translation(noun)) for noun in NOUNS[:count]]


def write(folder):
    for name, sentences in zip(("source.txt", "target.txt"), texts(), strict=True):
        (folder / name).write_text("\n".join(sentences), encoding="utf-8")
    return folder / "source.txt", folder / "target.txt"
