"""The context proposer's place in fitting: it comes first, and the other parts learn from what it mined."""

from dataclasses import replace

from rarelex.data import Lessons
from rarelex.pipeline.texts import Texts
from rarelex.proposers import Context


def fit_context(texts: Texts, lessons: Lessons) -> Context:
    """It sees only the taught pairs, so the ranker can judge it on the others."""
    from rarelex.proposers.context.learning import learn_context

    return learn_context(texts.source, texts.target, lessons.taught)


def informed(lessons: Lessons, context: Context | None) -> Lessons:
    """The lessons with the context's mined pairs among the taught ones.

    Some are guesses at held-out words. That leaks nothing: the words that users ask get such guesses too.
    """
    if context is None:
        return lessons
    return replace(lessons, taught=lessons.taught + context.mined())
