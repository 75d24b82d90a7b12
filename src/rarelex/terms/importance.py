"""How much each word and phrase of a text matters as a term."""

import json
from collections.abc import Mapping
from dataclasses import replace
from importlib.resources import files

import numpy as np
from scipy.special import expit

from rarelex.core import Corpus, Floats
from rarelex.terms.phrases import with_phrases
from rarelex.terms.runs import Runs, find_runs
from rarelex.terms.signs import Signs, find_signs
from rarelex.terms.words import Words

# For "word" and for "phrase", a logistic model over the signs. benchmarks/terms.py trains it.
Weights = Mapping[str, Mapping[str, float]]
_CENTRAL_RANK, _FEWEST_CENTRAL = 250, 5
_MOST_BOOST, _HALF_BOOST, _LEAST_CHANCE = 6, 8, 0.15
_BELOW_NOUNS = 0.7
_LOOSEST = 30


def with_terms(corpus: Corpus, weights: Weights | None = None) -> Corpus:
    """Fill `phrases`, `phrase_counts` and `termhood`. All forms of a term get the same termhood."""
    if not len(corpus):
        return replace(corpus, termhood=np.zeros(len(corpus.vocabulary), np.float32))
    weights = weights or json.loads(files(__package__).joinpath("weights.json").read_bytes())
    words = Words.of(corpus)
    runs = find_runs(corpus, words)
    central = max(_FEWEST_CENTRAL, np.sort(runs[0].counts)[-_CENTRAL_RANK:].min(initial=len(corpus.tokens)))
    scores = []
    for own, signs in zip(runs, find_signs(corpus, words, runs), strict=True):
        model = weights["word" if own.length == 1 else "phrase"]
        chance = expit(model["bias"] + sum(model[name] * sign for name, sign in signs.items()))
        frequency = _spread(corpus, own) * own.counts * (1 - signs["nested"] ** 2) / central
        score = _boosted(chance, frequency, signs["least keyness"].clip(0, 1) * (1 - signs["function edge"]))
        # The annotators also marked verbs and adjectives. They keep their rows, but below the central nouns.
        noun = _nounlike(corpus, words, own, signs) ** 1.5
        scores.append(score * (noun + (1 - noun) / np.hypot(1, score / _BELOW_NOUNS)))
    termhood = np.zeros(len(corpus.vocabulary), np.float32)
    termhood[corpus.tokens[runs[0].starts]] = scores[0][runs[0].owners]
    return with_phrases(replace(corpus, termhood=termhood), runs[1:], scores[1:])


def _boosted(chance: Floats, frequency: Floats, topical: Floats) -> Floats:
    """What the text is about needs a row even if it may be no term. 1 is the count of its 250th word.

    A word that is as common in any text is not `topical`, and gets no such benefit of the doubt.
    """
    boost = _MOST_BOOST * frequency**2 / (frequency**2 + _HALF_BOOST)
    score: Floats = (chance + boost * (chance + _LEAST_CHANCE * topical)) * (1 + 0.15 * np.log1p(frequency))
    return score


def _nounlike(corpus: Corpus, words: Words, runs: Runs, signs: Signs) -> Floats:
    """From 0 to 1: whether it has a noun's neighbours and a noun's looks, on both sides.

    A phrase must also hold a noun. It loses if it opens with a modifier that goes with anything, as current.
    """
    firsts, lasts = (corpus.tokens[runs.starts + offset] for offset in (0, runs.length - 1))
    first, last = runs.mean(words.shape[firsts]), runs.mean(words.shape[lasts])
    left, right = runs.mean(words.before[runs.starts], 1), signs["after"]
    opener, closer = runs.mean(words.alone[firsts]), runs.mean(words.alone[lasts])
    noun: Floats = np.sqrt(expit(3 * (left + right + last + 0.3))) * opener
    if runs.length > 1:
        company = expit(2 * (np.minimum(2 * left + np.maximum(first, 0), 2 * right + last) + 0.8))
        looseness = np.clip(runs.mean(words.count[firsts]) / runs.counts, 1, _LOOSEST) ** (1 - opener)
        noun = company * np.sqrt(np.maximum(opener, closer) / looseness)
    return np.where(signs["function edge"], 0, noun)


def _spread(corpus: Corpus, runs: Runs) -> Floats:
    """Below 1 for a candidate that stands in fewer documents than it would by chance."""
    documents = len(np.unique(corpus.origins))
    if documents < 2:
        return np.ones(len(runs))
    size = len(corpus.documents)
    pairs = np.unique(runs.owners * size + corpus.origins[corpus.sentence_at(runs.starts)])
    expected = documents * (1 - (1 - 1 / documents) ** runs.counts)
    spread: Floats = np.sqrt(np.minimum(np.bincount(pairs // size) / expected, 1))
    return spread
