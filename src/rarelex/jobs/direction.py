"""Whether a sheet is in a model's languages, and the right way round."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from rarelex.core import Floats, RarelexError, Vocabulary, warn
from rarelex.formats.terms.review import Sheet
from rarelex.language import Language
from rarelex.translator import Translator

_ENOUGH_ROWS = 20
_FEW, _MOST = 0.1, 0.5
_CLEARLY = 3  # How many times further down one vocabulary a word must be than down the other.
_ADVICE = "Give it to the model that it came from."


def check_direction(path: Path, sheet: Sheet, translator: Translator) -> None:
    """Large vocabularies hold many of each other's words, so a word counts where it is the commoner."""
    terms, translations = (_rarity(side, translator) for side in (sheet.pairs.sources, sheet.pairs.targets))
    # Both sides must point the wrong way: a text may leave many terms untranslated.
    if _leaning(terms) < -_MOST and _leaning(translations) > _MOST:
        raise RarelexError(
            f"{path} is of the other direction: its terms, such as {sheet.pairs.sources[0]!r}, are in this "
            f"model's target language, and its translations in the source language. {_ADVICE}"
        )
    if len(sheet.pairs) < _ENOUGH_ROWS:
        return
    known_terms, known_translations = np.isfinite(terms[:, 0]), np.isfinite(translations[:, 1])
    found = (
        f"this model knows {known_terms.sum():,} of its {len(terms):,} terms "
        f"and {known_translations.sum():,} of their translations"
    )
    # Terms may be unseen words, and people may write anything. But for words that it knows, `mine` offers
    # mostly words that it knows.
    if sheet.is_mined and known_terms.mean() > _MOST and known_translations.mean() < _FEW:
        raise RarelexError(f"{path} was made for another language: {found}. {_ADVICE}")
    if min(known_terms.mean(), known_translations.mean()) < _FEW:
        warn(f"{path} may be in other languages than the model: {found}.")


def _rarity(terms: Sequence[str], translator: Translator) -> Floats:
    """(terms, 2): each one's place in the source and the target vocabulary, from 0 to 1, or infinity."""
    sides = zip((translator.source, translator.target), translator.languages, strict=True)
    return np.stack([_places(terms, *side) for side in sides], axis=1)


def _places(terms: Sequence[str], vocabulary: Vocabulary, language: Language) -> Floats:
    """A phrase is judged by its longest word."""
    longest = (max(map(str.strip, language.tokens(term)), key=len, default="") for term in terms)
    rows = vocabulary.find(map(language.fold, longest))
    return np.where(rows < 0, np.inf, (rows + 1) / len(vocabulary))


def _leaning(rarity: Floats) -> float:
    """From 1, if all the known words are clearly the source's, to -1, if they are the target's."""
    source, target = rarity.T
    lead = (_CLEARLY * source < target).sum() - (_CLEARLY * target < source).sum()
    return float(lead / max(np.isfinite(rarity).any(axis=1).sum(), 1))
