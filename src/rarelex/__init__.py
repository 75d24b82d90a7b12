"""Translations for rare and specialist words, without parallel text.

The names in `__all__` keep working in later releases; everything else may change. Each is imported on
first use, so that translating does not wait for the libraries that fitting needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rarelex.core import RarelexError, RarelexWarning, Translation
    from rarelex.jobs.diagnose import diagnose
    from rarelex.jobs.evaluate import evaluate
    from rarelex.jobs.export import export
    from rarelex.jobs.fit import fit
    from rarelex.jobs.inspect import inspect
    from rarelex.jobs.mine import mine
    from rarelex.jobs.review import review
    from rarelex.jobs.termbase import termbase
    from rarelex.jobs.terms import find_terms
    from rarelex.jobs.train import train
    from rarelex.translator import Translator
    from rarelex.web.server import serve

__all__ = [
    "RarelexError",
    "RarelexWarning",
    "Translation",
    "Translator",
    "diagnose",
    "evaluate",
    "export",
    "find_terms",
    "fit",
    "inspect",
    "mine",
    "review",
    "serve",
    "termbase",
    "train",
]

_HOMES = {
    "RarelexError": "core",
    "RarelexWarning": "core",
    "Translation": "core",
    "Translator": "translator",
    "diagnose": "jobs.diagnose",
    "evaluate": "jobs.evaluate",
    "export": "jobs.export",
    "find_terms": "jobs.terms",
    "fit": "jobs.fit",
    "inspect": "jobs.inspect",
    "mine": "jobs.mine",
    "review": "jobs.review",
    "serve": "web.server",
    "termbase": "jobs.termbase",
    "train": "jobs.train",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'rarelex' has no attribute {name!r}")
    return getattr(import_module(f"rarelex.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
