"""Pairs that do not fit the vectors or the texts, and the likely cause."""

import re
from collections.abc import Sequence
from pathlib import Path

from rarelex.core import Corpus, Dictionary, Embeddings, RarelexError, Supervision, Vocabulary, fold, warn
from rarelex.core.supervision import FEWEST_SEEDS
from rarelex.jobs.inputs import check_direction


def check_against_vectors(
    told: Supervision, vectors: Sequence[tuple[Embeddings, Embeddings]], needs_seeds: bool, first: int
) -> None:
    """`first` is 1 if vectors trained on the texts come before these."""
    for number, (source, target) in enumerate(vectors, first):
        where = f", against pair {number + 1} of the spaces" if number else ""
        check_direction(told.dev, f"The dev pairs{where}", source.vocabulary, target.vocabulary)
        if needs_seeds:
            check_direction(told.seeds, f"The seeds{where}", source.vocabulary, target.vocabulary)
            _check_usable(told.seeds, source.vocabulary, target.vocabulary)
    if not first:
        _check_language(told.dev, [target.vocabulary for _, target in vectors])


def check_against_texts(told: Supervision, texts: tuple[Corpus, Corpus], needs_seeds: bool) -> None:
    """A glossary of a few long terms is no mistake where sentences get matched."""
    source, target = (text.vocabulary for text in texts)
    check_direction(told.dev, "The dev pairs", source, target)
    check_direction(told.seeds, "The seeds", source, target)
    check_direction(told.suggested, "The suggestions", source, target)
    _check_language(told.dev, [target])
    if needs_seeds:
        _check_usable(told.seeds, source, target)
    elif told.seeds and (usable := len(told.seeds.rows(source, target))) < FEWEST_SEEDS:
        warn(
            f"Only {usable} of the {len(told.seeds):,} seed pairs are single words that both texts have, so "
            "the model starts from the names and numbers that the texts share. "
            "Are the seeds in the texts' languages?"
        )


def check_verdicts(told: Supervision, source: Vocabulary, target: Vocabulary, out: Path | None) -> None:
    """A model's verdicts outlive it, and would be wrong for a model of other languages."""
    accepted = Dictionary.of((s, t) for s, t in told.review.accepted if fold(s) != fold(t))
    if len(accepted) < FEWEST_SEEDS:
        return
    sides = (accepted.sources, source), (accepted.targets, target)
    known = [sum(fold(term).split()[-1] in words for term in terms) for terms, words in sides]
    if min(known) < 0.1 * len(accepted) < max(known) or _is_swapped(accepted, source, target):
        raise RarelexError(
            f"{out} holds {len(accepted):,} accepted pairs, such as {' = '.join(next(iter(accepted)))}, that "
            "are of other languages or of the other direction. Choose another folder for this model."
        )


def _is_swapped(pairs: Dictionary, source: Vocabulary, target: Vocabulary) -> bool:
    try:
        check_direction(pairs, "", source, target)
    except RarelexError:
        return True
    return False


def _check_usable(pairs: Dictionary, source: Vocabulary, target: Vocabulary) -> None:
    """Refuse a dictionary with too few pairs that have both vectors, and name the likely cause."""
    usable = len(pairs.rows(source, target))
    if usable >= FEWEST_SEEDS:
        if usable < 0.1 * len(pairs):
            warn(f"Only {usable:,} of the {len(pairs):,} seed pairs have vectors. Are the files right?")
        return
    cause = "Add pairs of frequent words, or leave out --seeds."
    for side, words, vocabulary in (("source", pairs.sources, source), ("target", pairs.targets, target)):
        if sum(fold(word) in vocabulary for word in words) < 0.1 * len(pairs):
            cause = _mismatch(side, words, vocabulary.words[:1000])
    raise RarelexError(
        f"Only {usable} of the {len(pairs):,} seed pairs have a vector on both sides, "
        f"and at least {FEWEST_SEEDS} are needed. {cause}"
    )


def _check_language(dev: Dictionary, targets: Sequence[Vocabulary]) -> None:
    """Dev pairs set the confidence, so a file for another language would ruin it unnoticed."""
    words = [word for target in dev.targets for word in fold(target).split()]
    known = sum(any(word in target for target in targets) for word in words)
    if len(dev) >= FEWEST_SEEDS and known < 0.05 * len(words):
        warn(
            f"The target vectors have only {known:,} of the {len(words):,} words that the dev pairs give as "
            f"translations ({', '.join(words[:3])}, ...). Is the file for this language?"
        )


def _mismatch(side: str, words: Sequence[str], keys: Sequence[str]) -> str:
    tagged = [key for key in keys if re.search(r"\w_[A-Z]+$|^/\w+/", key)]
    if len(tagged) > len(keys) / 2:
        return f"The {side} vectors' keys carry tags, as in {tagged[0]!r}: strip them, or tag the seeds too."
    return (
        f"The {side} vectors ({', '.join(keys[len(keys) // 2 :][:3])}, ...) lack the seeds' {side} words "
        f"({', '.join(words[:3])}, ...): are they of the same language?"
    )
