"""A preset, with the user's flags applied."""

from dataclasses import dataclass

from rarelex.proposers.proposer import Proposer
from rarelex.translator.presets import LEFT_OUT_BY_EDIT, PRESETS, Preset


@dataclass(frozen=True)
class Settings:
    """The flags of `fit`, and the `version` of rarelex that ran it.

    `passes` is the solver as the device settles it. `solver` itself decides whether the model has an index.
    `kinds` are those of the vectors to train from text.
    """

    preset: str
    mapping: str
    retrieval: str | None
    self_learning: bool
    edit: str
    solver: str
    max_words: int | None
    seed: int
    version: str
    passes: str = "auto"
    kinds: tuple[str, ...] = ()

    @property
    def defaults(self) -> Preset:
        return PRESETS[self.preset]

    @property
    def proposers(self) -> list[type[Proposer]]:
        return [kind for kind in self.defaults.proposers if kind is not LEFT_OUT_BY_EDIT[self.edit]]
