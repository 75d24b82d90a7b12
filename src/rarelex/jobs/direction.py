"""Whether a sheet is in a model's languages, and the right way round."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from rarelex.core import Dictionary, Floats, RarelexError, Vocabulary
from rarelex.language import Language
from rarelex.translator import Translator

_ENOUGH_WORDS = 20
_FEW_KNOWN = 0.1
_ADVICE = "Give it to the model that it came from."


def check_direction(sheet: Path, pairs: Dictionary, translator: Translator) -> None:
    """Large vocabularies hold many of each other's words, so a word counts where it is the commoner."""
    vocabularies = list(zip((translator.source, translator.target), translator.languages, strict=True))
    terms, translations = (
        np.stack([_rarity(side, *vocabulary) for vocabulary in vocabularies], axis=1)
        for side in (pairs.sources, pairs.targets)
    )
    # Both sides must point the wrong way: a text may leave many terms untranslated.
    if _leaning(terms) < 0 < _leaning(translations):
        raise RarelexError(
            f"{sheet} is of the other direction: its terms, such as {pairs.sources[0]!r}, are in this "
            f"model's target language, and its translations in the source language. {_ADVICE}"
        )
    for name, side, rarity in (
        ("terms", "source", terms[:, 0]),
        ("translations", "target", translations[:, 1]),
    ):
        if len(rarity) >= _ENOUGH_WORDS and np.isfinite(rarity).mean() < _FEW_KNOWN:
            raise RarelexError(
                f"{sheet} seems to be of another language: this model's {side} side knows "
                f"{np.isfinite(rarity).sum():,} of its {len(rarity):,} {name}. {_ADVICE}"
            )


def _rarity(terms: Sequence[str], vocabulary: Vocabulary, language: Language) -> Floats:
    """Of each term's longest word: its place in the vocabulary from 0 to 1, or infinity if it has none."""
    longest = (max(language.tokens(term), key=len, default="").strip() for term in terms)
    rows = vocabulary.find(map(language.fold, longest))
    return np.where(rows < 0, np.inf, rows / len(vocabulary))


def _leaning(rarity: Floats) -> int:
    """How many more of the words are commoner in the source than in the target."""
    return int((rarity[:, 0] < rarity[:, 1]).sum() - (rarity[:, 1] < rarity[:, 0]).sum())
