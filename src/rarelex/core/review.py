"""What stands, once later verdicts have replaced earlier ones."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import groupby

from rarelex.core.dictionary import Dictionary
from rarelex.core.verdicts import Ruling, Verdict
from rarelex.core.vocabulary import fold


@dataclass(frozen=True)
class Review:
    """The verdicts that stand. A pair that the reviewer left alone is in neither dictionary.

    `accepted` pairs each of `do_not_translate` with itself, and `rejected` holds the forbidden pairs too.
    The sets hold folded terms: `settled` has all that need not be offered again.
    """

    accepted: Dictionary = field(default_factory=lambda: Dictionary.of(()))
    rejected: Dictionary = field(default_factory=lambda: Dictionary.of(()))
    not_terms: frozenset[str] = frozenset()
    do_not_translate: frozenset[str] = frozenset()
    settled: frozenset[str] = frozenset()
    verdicts: tuple[Verdict, ...] = field(default=(), repr=False)

    @classmethod
    def of(cls, verdicts: Iterable[Verdict]) -> "Review":
        """From verdicts in the order in which they were made."""
        kept = _standing(verdicts)
        return cls(
            Dictionary.of(v.pair for v in kept if v.approves and all(v.pair)),
            Dictionary.of(v.pair for v in kept if v.refuses and all(v.pair)),
            frozenset(fold(v.term) for v in kept if v.ruling == Ruling.NOT_A_TERM),
            frozenset(fold(v.term) for v in kept if v.ruling == Ruling.DO_NOT_TRANSLATE),
            frozenset(key for v in kept if v.settles for key in _keys(v)),
            kept,
        )


def _standing(verdicts: Iterable[Verdict]) -> tuple[Verdict, ...]:
    """A verdict replaces an earlier one on the same pair; of those made together, acceptance wins.

    One that settles a term also replaces the earlier ones that settled it, so a corrected typo is gone.
    A term's definition and note stay until others are given.
    """
    kept: dict[tuple[str, str], Verdict] = {}
    settled_by: dict[str, list[tuple[str, str]]] = {}
    remarks: dict[str, tuple[str, str]] = {}
    for _, group in groupby(verdicts, lambda verdict: (verdict.origin, verdict.time)):
        together = sorted(group, key=lambda verdict: verdict.settles)
        for key in {key for verdict in together if verdict.settles for key in _keys(verdict)}:
            for pair in settled_by.pop(key, ()):
                if pair in kept and kept[pair].settles:
                    del kept[pair]
        for verdict in together:
            term = fold(verdict.term)
            definition, note = remarks.get(term, ("", ""))
            if not verdict.refuses:  # The note on a wrong translation is not one on the term.
                note = verdict.note or note
            remarks[term] = verdict.definition or definition, note
            pair = term, fold(verdict.pair[1]) if verdict.approves or verdict.refuses else verdict.ruling.name
            kept[pair] = verdict
            for key in _keys(verdict) if verdict.settles else ():
                settled_by.setdefault(key, []).append(pair)
    return tuple(_remarked(verdict, *remarks[term]) for (term, _), verdict in kept.items())


def _remarked(verdict: Verdict, definition: str, note: str) -> Verdict:
    if verdict.refuses or (definition, note) == (verdict.definition, verdict.note):
        return verdict
    return replace(verdict, definition=definition, note=note)


def _keys(verdict: Verdict) -> set[str]:
    return {fold(term) for term in (verdict.term, verdict.corrects) if term}
