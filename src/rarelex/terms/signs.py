"""The signs that a candidate is a term. None names a language or a word."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from rarelex.core import Corpus, Floats, Ints
from rarelex.terms.grammar import mean_by
from rarelex.terms.runs import Runs
from rarelex.terms.words import Words

Signs = dict[str, Floats]
_ROOT = 5
_UNLISTED_ZIPF = 2


def find_signs(corpus: Corpus, words: Words, runs: Sequence[Runs]) -> list[Signs]:
    """For the candidates of each length, a column for each sign."""
    family, names, setting = _family(corpus, words), _names(corpus, words), _setting(corpus, words)
    found = []
    for own in runs:
        ends = corpus.tokens[own.first[:, None] + np.array([0, own.length - 1])]
        found.append(
            _keyness(words, own, ends)
            | _grammar(corpus, words, own)
            | _nesting(len(corpus.tokens), own, runs[own.length :])
            | {"family": family[ends].mean(axis=1), "name": names[ends].max(axis=1)}
            | _around(corpus, own, setting)
        )
    return found


def _keyness(words: Words, runs: Runs, ends: Ints) -> Signs:
    keyness, zipf, count = words.keyness[ends].clip(-1, 3.5), words.zipf[ends], np.log10(runs.counts)
    share = np.log10(words.count[ends] / words.count[words.usable].max(initial=1))
    return {
        "count": np.minimum(count, 2),
        "most keyness": keyness.max(axis=1),
        "least keyness": keyness.min(axis=1),
        "centrality": (keyness.clip(0, 2) * (3 + share).clip(0)).max(axis=1),
        "commonness": zipf.mean(axis=1),
        "everyday": (zipf.max(axis=1) - 4.5).clip(0),
        "unlisted": (_UNLISTED_ZIPF - zipf.min(axis=1)).clip(0),
        "association": (count - np.log10(words.count[ends]).mean(axis=1)) * (runs.length > 1),
        "function edge": words.function[ends].any(axis=1) * 1.0,
    }


def _grammar(corpus: Corpus, words: Words, runs: Runs) -> Signs:
    """Whether it stands where nouns do, and whether a function word inside it is one that joins nouns."""
    tokens, size, lasts = corpus.tokens, len(words.lemma), runs.starts + runs.length - 1
    before, after = (mean_by(tokens, side, size, 2) for side in (words.before, words.after))
    inner = tokens[runs.first[:, None] + np.arange(1, runs.length - 1)]
    uses = np.bincount(inner[words.function[inner]], minlength=size) + 1
    return {
        "first word before": runs.mean(before[tokens[runs.starts]]),
        "first word after": runs.mean(after[tokens[runs.starts]]),
        "last word before": runs.mean(before[tokens[lasts]]),
        "last word after": runs.mean(after[tokens[lasts]]),
        "alone": words.alone[tokens[np.stack([runs.first, runs.first + runs.length - 1], 1)]].min(axis=1),
        "after": runs.mean(words.after[lasts], 1),
        "closing": runs.mean(words.closes[lasts], 1).clip(0, 0.3),
        "inner words": (~words.function[inner]).sum(axis=1) * 1.0,
        "inner function words": words.function[inner].sum(axis=1) * 1.0,
        "odd link": np.where(words.function, np.log10(uses.max() / uses), 0)[inner].max(axis=1, initial=0),
    }


def _nesting(positions: int, runs: Runs, longer: Sequence[Runs]) -> Signs:
    """A fragment nearly always stands in one longer run, and a term in many (Frantzi et al. 2000)."""
    owner_at = np.full(positions, -1, np.int32)
    owner_at[runs.starts] = runs.owners
    hosts, largest = np.zeros(len(runs)), np.zeros(len(runs))
    for outer in longer:
        for offset in (0, outer.length - runs.length):
            owners = owner_at[outer.first + offset]
            np.add.at(hosts, owners[owners >= 0], 1)
            np.maximum.at(largest, owners[owners >= 0], outer.counts[owners >= 0])
    nested = (largest / runs.counts).clip(0, 1)
    return {"hosts": np.log10((1 + hosts) / np.sqrt(runs.counts)), "nested": nested**2}


def _family(corpus: Corpus, words: Words) -> Floats:
    """For each row, how key the other words are that hold its first or its last letters: rotor, rotorblad."""
    weight = words.keyness.clip(0, 2.5) * words.count * words.usable
    lemmas = corpus.lemmas or corpus.vocabulary.keys
    weights = dict(zip(lemmas, (weight / max(weight.max(), 1)).tolist(), strict=True))
    roots: defaultdict[str, float] = defaultdict(float)
    for lemma, share in weights.items():
        for root in {lemma[at : at + _ROOT] for at in range(max(1, len(lemma) - _ROOT + 1))} if share else ():
            roots[root] += share
    others = [max(roots[lemma[:_ROOT]], roots[lemma[-_ROOT:]] / 4) - weights[lemma] for lemma in lemmas]
    family: Floats = np.log10(np.clip(others, 0, None) + 0.001)
    return family


def _names(corpus: Corpus, words: Words) -> Floats:
    """For each row, near 1 if it hardly ever lacks its capital."""
    capital = np.array([form.lstrip(" ")[0].isupper() for form in corpus.forms])[corpus.written]
    return mean_by(corpus.tokens, capital, len(words.lemma)) ** 4 * (not words.nouns_have_capitals)


def _setting(corpus: Corpus, words: Words) -> dict[str, Ints]:
    """Running counts of the words from another language or from code, and of the function words."""
    marks = {"foreign": (words.zipf < _UNLISTED_ZIPF) & corpus.is_plain, "chatty": words.function}
    return {name: np.append(0, np.cumsum(rows[corpus.tokens])) for name, rows in marks.items()}


def _around(corpus: Corpus, runs: Runs, setting: dict[str, Ints]) -> Signs:
    """Their share of a candidate's sentences. Its own words are left out, or rare terms look foreign."""
    sentences, ends = corpus.sentence_at(runs.starts), runs.starts + runs.length
    starts, stops = corpus.bounds[sentences], corpus.bounds[sentences + 1]
    return {
        name: runs.mean((seen[stops] - seen[ends] + seen[runs.starts] - seen[starts]) / (stops - starts))
        for name, seen in setting.items()
    }
