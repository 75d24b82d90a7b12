"""The context proposer's place in fitting: it comes first, and the other parts learn from what it mined."""

from dataclasses import replace

from rarelex.core import Dictionary, Lessons, Vocabulary, warn
from rarelex.jobs.fitting.recipes import Recipe
from rarelex.jobs.fitting.texts import Texts
from rarelex.jobs.inputs import FEWEST_SEEDS, check_direction, check_usable
from rarelex.proposers import Context


def check_pairs(
    seeds: Dictionary, dev: Dictionary, recipe: Recipe, source: Vocabulary, target: Vocabulary
) -> None:
    """Before the training. A glossary of a few long terms is no mistake where sentences get matched."""
    check_direction(dev, "The dev pairs", source, target)
    check_direction(seeds, "The seeds", source, target)
    if seeds and not recipe.open_vocabulary:
        check_usable(seeds, source, target)
    elif seeds and (usable := len(seeds.rows(source, target))) < FEWEST_SEEDS:
        warn(
            f"Only {usable} of the {len(seeds):,} seed pairs are single words that both texts have, so the "
            "model starts from the names and numbers that the texts share. "
            "Are the seeds in the texts' languages?"
        )


def in_both_texts(seeds: Dictionary, texts: Texts) -> list[str]:
    """The seed words that the source text has, with a translation that the target text has.

    On the others the context cannot be right, and a ranker that learned from them would distrust it.
    """
    return [
        word
        for word, targets in seeds.answers.items()
        if texts.source.spelling(word) and any(map(texts.target.spelling, targets))
    ]


def fit_context(texts: Texts, lessons: Lessons) -> Context:
    """It sees only the taught pairs, so the ranker can judge it on the others."""
    from rarelex.alignment.learning import learn_context

    return learn_context(texts.source, texts.target, lessons.taught)


def informed(lessons: Lessons, context: Context | None) -> Lessons:
    """The lessons with the context's mined pairs among the taught ones.

    Some are guesses at held-out words. That leaks nothing: the words that users ask get such guesses too.
    """
    taught = lessons.taught + context.mined() if context else lessons.taught
    return replace(lessons, taught=taught) if len(taught) >= FEWEST_SEEDS else lessons
