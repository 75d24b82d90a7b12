"""Translations for rare and specialist words, without parallel text.

The names in `__all__` keep working in later releases; everything else may change. Each is imported on
first use, so that translating does not wait for the libraries that fitting needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rarelex.data import RarelexError, RarelexWarning, Translation
    from rarelex.model import Translator
    from rarelex.pipeline.diagnose import diagnose
    from rarelex.pipeline.evaluate import evaluate
    from rarelex.pipeline.export import export
    from rarelex.pipeline.fit import fit
    from rarelex.pipeline.glossary.mine import mine
    from rarelex.pipeline.glossary.review import review
    from rarelex.pipeline.train import train

__all__ = [
    "RarelexError",
    "RarelexWarning",
    "Translation",
    "Translator",
    "diagnose",
    "evaluate",
    "export",
    "fit",
    "mine",
    "review",
    "train",
]

_HOMES = {
    "RarelexError": "data",
    "RarelexWarning": "data",
    "Translation": "data",
    "Translator": "model",
    "diagnose": "pipeline.diagnose",
    "evaluate": "pipeline.evaluate",
    "export": "pipeline.export",
    "fit": "pipeline.fit",
    "mine": "pipeline.glossary.mine",
    "review": "pipeline.glossary.review",
    "train": "pipeline.train",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'rarelex' has no attribute {name!r}")
    return getattr(import_module(f"rarelex.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
