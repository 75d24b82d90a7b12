"""How much each word and phrase of a text matters as a term."""

import json
from collections.abc import Mapping
from dataclasses import replace
from importlib.resources import files

import numpy as np

from rarelex.core import Corpus, Floats, Vocabulary
from rarelex.terms.runs import Runs, find_runs
from rarelex.terms.signs import Signs, find_signs
from rarelex.terms.words import Words

# For "word" and for "phrase", a logistic model over the signs. benchmarks/terms.py trains it.
Weights = Mapping[str, Mapping[str, float]]
_CENTRAL_RANK, _FEWEST_CENTRAL = 250, 5
_MOST_BOOST = 12
_BELOW_NOUNS = 0.6
_LEAST_PHRASE = 0.06


def with_terms(corpus: Corpus, weights: Weights | None = None) -> Corpus:
    """Fill `phrases`, `phrase_counts` and `termhood`. All forms of a term get the same termhood."""
    if not len(corpus):
        return replace(corpus, termhood=np.zeros(len(corpus.vocabulary), np.float32))
    weights = weights or json.loads(files(__package__).joinpath("weights.json").read_bytes())
    words = Words.of(corpus)
    runs = find_runs(corpus, words)
    central = max(_FEWEST_CENTRAL, np.sort(runs[0].counts)[-_CENTRAL_RANK:].min(initial=len(corpus.tokens)))
    termhood, phrases = np.zeros(len(corpus.vocabulary)), {}
    for own, signs in zip(runs, find_signs(corpus, words, runs), strict=True):
        model = weights["word" if own.length == 1 else "phrase"]
        chance = _logistic(model["bias"] + sum(model[name] * sign for name, sign in signs.items()))
        scores = chance * _boost(_spread(corpus, own) * own.counts * (1 - signs["nested"] ** 2) / central)
        # The annotators also marked verbs and adjectives. They keep their rows, but below the central nouns.
        noun = _nounlike(corpus, words, own, signs)
        scores *= noun + (1 - noun) / np.hypot(1, scores / _BELOW_NOUNS)
        if own.length == 1:
            termhood[corpus.tokens[own.starts]] = scores[own.owners]
        else:
            phrases |= _forms(corpus, own, scores)
    keys = sorted(phrases, key=lambda key: (-phrases[key][1], key))
    return replace(
        corpus,
        phrases=Vocabulary([phrases[key][0] for key in keys], keys),
        phrase_counts=np.array([phrases[key][1] for key in keys], np.int64),
        termhood=np.array([*termhood, *(phrases[key][2] for key in keys)], np.float32),
    )


def _logistic(values: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(-values))
    return chances


def _boost(frequency: Floats) -> Floats:
    """What the text is about needs a row even if it may be no term. 1 is the count of its 250th word."""
    boost: Floats = (1 + _MOST_BOOST * frequency**2 / (frequency**2 + 8)) * (1 + 0.15 * np.log1p(frequency))
    return boost


def _nounlike(corpus: Corpus, words: Words, runs: Runs, signs: Signs) -> Floats:
    """From 0 to 1: whether it has a noun's neighbours and a noun's looks, on both sides."""
    first = runs.mean(words.shape[corpus.tokens[runs.starts]])
    last = runs.mean(words.shape[corpus.tokens[runs.starts + runs.length - 1]])
    left, right = runs.mean(words.before[runs.starts], 1), signs["after"]
    if runs.length == 1:
        return _logistic(3 * (left + right + last + 0.3))
    return _logistic(2 * (np.minimum(2 * left + np.maximum(first, 0), 2 * right + last) + 0.8))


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


def _forms(corpus: Corpus, runs: Runs, scores: Floats) -> dict[str, tuple[str, int, float]]:
    """The spelling, count and termhood of each form of the likelier phrases."""
    kept = scores[runs.owners] >= _LEAST_PHRASE
    places: dict[str, list[int]] = {}
    for index, start in zip(np.flatnonzero(kept).tolist(), runs.starts[kept].tolist(), strict=True):
        places.setdefault(corpus.key_at(start, start + runs.length), []).append(index)
    counts = corpus.repeats_at(runs.starts)
    return {
        key: (corpus.spelling_at(runs.starts[at], runs.length), counts[at].sum(), scores[runs.owners[at[0]]])
        for key, at in places.items()
        if key not in corpus.vocabulary
    }
