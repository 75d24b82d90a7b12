"""The flags of `fit`, checked and laid over a preset."""

from collections.abc import Collection
from importlib.metadata import version
from typing import Any

from rarelex.core import RarelexError
from rarelex.mapping import METHODS
from rarelex.retrieval import RULES, solver_for
from rarelex.retrieval.penalties import SOLVERS
from rarelex.translator.presets import LEFT_OUT_BY_EDIT, PRESETS
from rarelex.translator.settings import Settings

_CHOICES: dict[str, Collection[object]] = {
    "preset": PRESETS,
    "mapping": METHODS,
    "retrieval": RULES,
    "self_learning": (True, False),
    "edit": LEFT_OUT_BY_EDIT,
    "solver": SOLVERS,
}


def settings_for(preset: str, has_seeds: bool, device: str, scheduler: str | None, **flags: Any) -> Settings:
    """A flag that is None leaves the preset's own choice. With no seeds, every preset learns by itself."""
    given = {name: value for name, value in flags.items() if value is not None}
    for name, value in {"preset": preset, **given}.items():
        if name in _CHOICES and value not in _CHOICES[name]:
            choices = ", ".join(map(str, _CHOICES[name]))
            raise RarelexError(f"There is no {name} {value!r}. Choose from {choices}.")
    chosen = PRESETS[preset]
    if "edit" in given and not chosen.baseline:
        raise RarelexError(
            "--edit belongs to the papers' presets: the default one learns how much spelling counts."
        )
    defaults = {name: getattr(chosen, name) for name in ("mapping", "retrieval", "edit", "kinds")}
    defaults |= {"self_learning": chosen.self_learning or not has_seeds, "solver": "auto", "max_words": None}
    passes = solver_for(given.get("solver", "auto"), device, scheduler)
    return Settings(preset, **defaults | given, version=version("rarelex"), passes=passes)
