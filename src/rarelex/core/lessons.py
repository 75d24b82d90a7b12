"""The pairs behind a model, by the use that may be made of them."""

from dataclasses import dataclass, field
from functools import cached_property

from rarelex.core.dictionary import Dictionary


@dataclass(frozen=True)
class Lessons:
    """The mapping saw `taught`, and found `mined` by itself. It saw no source word of `held_out` or `dev`.

    Only those two, seeds kept back and the user's dev pairs, may tune or teach a ranker.
    """

    taught: Dictionary = field(default_factory=Dictionary)
    held_out: Dictionary = field(default_factory=Dictionary)
    dev: Dictionary = field(default_factory=Dictionary)
    mined: Dictionary = field(default_factory=Dictionary)

    @cached_property
    def unseen(self) -> Dictionary:
        return self.dev + self.held_out
