"""The last two steps of `fit`, which `review` runs again."""

from dataclasses import replace
from os import PathLike
from pathlib import Path

from rarelex.core import Supervision, progress
from rarelex.core.supervision import FEWEST_HELD_OUT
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
        new = learn(old.pair, _with_links(old), old.settings) if _can_learn(old) else old
        replace(new, opened=old.opened).save(model)
    return Translator.load(model)


def _can_learn(model: Translator) -> bool:
    """A paper's preset keeps the weights that it tuned."""
    has_enough = len(model.supervision.unseen.answers) >= FEWEST_HELD_OUT
    return not model.settings.defaults.baseline and (has_enough or not model.pair.predates_shipped_ranker)


def _with_links(model: Translator) -> Supervision:
    """Format 1 did not store them."""
    told = model.supervision
    return replace(told, linked=model.texts.sure_pairs()) if model.texts and not told.linked else told
