"""The last two steps of `fit`, which `review` runs again."""

from dataclasses import replace
from os import PathLike
from pathlib import Path

from rarelex.core import Supervision, progress
from rarelex.proposers.pool import fit_proposers
from rarelex.proposers.proposer import LanguagePair
from rarelex.store.saving import locked
from rarelex.translator import Translator
from rarelex.translator.settings import Settings


def learn(pair: LanguagePair, supervision: Supervision, settings: Settings) -> Translator:
    """Fit the preset's proposers, then its ranker."""
    with progress("Learning spellings, affixes and compounds"):
        proposers = fit_proposers(settings.proposers, pair, supervision)
    ranker = settings.defaults.ranker(proposers, pair, supervision, settings.seed)
    return Translator(pair, supervision, proposers, ranker, settings)


def relearn(model: str | PathLike[str]) -> Translator:
    """Learn from the verdicts in a model's termbase, and save. The alignment stays as it is.

    As it never saw the accepted pairs, the ranker can learn from them. They count as held-out seeds rather
    than as dev pairs, which set the confidence: what a reviewer accepts is mostly what the model got right.
    """
    Translator.load(model)  # Leave no lock in a folder that is no model.
    with locked(Path(model)):
        old = Translator.load(model)
        new = old
        if not old.settings.defaults.baseline:  # A paper's preset keeps the weights that it tuned.
            linked = old.texts.sure_pairs() if old.texts else old.supervision.linked
            new = learn(old.pair, replace(old.supervision, linked=linked), old.settings)
        replace(new, opened=old.opened).save(model)
    return Translator.load(model)
