"""How far a dictionary's entry is to be trusted. Old glossaries have slips, and a verdict has none."""

from collections.abc import Sequence
from dataclasses import replace

from rapidfuzz.distance import OSA

from rarelex.core import Translation
from rarelex.language import Language

# Assumed, not measured: the confidence in an entry that no other evidence supports.
_ATTESTED, _UNATTESTED, _MISSPELT = 0.9, 0.8, 0.1
_SUREST = 0.99
_LETTERS_A_SLIP, _SHORTEST = 10, 5


def doubted(
    entry: Translation, support: float, rivals: Sequence[Translation], language: Language
) -> Translation:
    """`support` is the ranker's confidence in the same translation, and `rivals` are its best others."""
    if not entry.attested and _is_misspelt(entry.target, rivals, language):
        return replace(entry, confidence=_MISSPELT)
    prior = _ATTESTED if entry.attested else _UNATTESTED
    return replace(entry, confidence=prior + (_SUREST - prior) * support)


def is_doubtful(entry: Translation) -> bool:
    return entry.confidence == _MISSPELT


def _is_misspelt(target: str, rivals: Sequence[Translation], language: Language) -> bool:
    """It is a slip away from a translation that is attested, and is not a word in general use."""
    slips = 1 + len(target) // _LETTERS_A_SLIP
    is_near = any(rival.attested and OSA.distance(target, rival.target) <= slips for rival in rivals)
    return len(target) >= _SHORTEST and is_near and not all(map(language.zipf, target.split()))
