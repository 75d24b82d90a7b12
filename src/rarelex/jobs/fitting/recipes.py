"""The presets."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from rarelex.core import RarelexError
from rarelex.mapping import METHODS
from rarelex.retrieval import RULES
from rarelex.training.vectors import KINDS


@dataclass(frozen=True)
class Recipe:
    """With no `retrieval`, held-out pairs choose the rule. `edit` is the ensemble's use of spelling."""

    mapping: str
    retrieval: str | None
    self_learning: bool = False
    open_vocabulary: bool = False
    edit: str = "without"
    solver: str = "auto"
    kinds: tuple[str, ...] = KINDS[:1]


PRESETS = {
    "default": Recipe("contrastive", None, self_learning=True, open_vocabulary=True),
    "procrustes": Recipe("procrustes", "nn"),
    "huang2020": Recipe("procrustes", "hnn"),
    "braune2018": Recipe("max-margin", "nn", edit="with", kinds=KINDS),
}
_CHOICES: dict[str, Collection[object]] = {
    "preset": PRESETS,
    "mapping": METHODS,
    "retrieval": RULES,
    "self_learning": (True, False),
    "edit": ("with", "without", "only"),
    "solver": ("auto", "exact", "fast"),
}


def recipe_for(preset: str, **flags: str | bool | None) -> Recipe:
    """A preset, overridden by the flags that are not None."""
    given = {name: value for name, value in flags.items() if value is not None}
    for name, value in {"preset": preset, **given}.items():
        if value not in _CHOICES[name]:
            raise RarelexError(
                f"There is no {name} {value!r}. Choose from {', '.join(map(str, _CHOICES[name]))}."
            )
    if PRESETS[preset].open_vocabulary and "edit" in given:
        raise RarelexError(
            "--edit belongs to the papers' presets: the default one learns how much spelling counts."
        )
    return replace(PRESETS[preset], **given)  # type: ignore[arg-type]
