"""What every dictionary format yields, and the one place where it becomes pairs and verdicts."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from rarelex.core import Dictionary, RarelexError, Ruling, Verdict
from rarelex.core.verdicts import SOURCE, TARGET, Detail
from rarelex.formats.limits import MAX_SYNONYMS
from rarelex.formats.notes import Notes
from rarelex.formats.terms.fields import Status, first, status_of
from rarelex.formats.terms.table import MAX_TERM, too_long

# A language's tag, or SOURCE or TARGET where the file names none; and the term's text.
Term = tuple[str, str]
Sides = tuple[set[str], set[str]]
NAMELESS: Sides = ({SOURCE}, {TARGET})
# Synonyms multiply, and each pair carries its entry's fields, so a small file could fill the memory.
MAX_PAIRS_AN_ENTRY, _FREE_PAIRS = 50, 100_000
MAX_ENTRY_SIZE = 1_000_000
_ONE_SIDED = "skipped for lacking a term or its translation"


class Concept(NamedTuple):
    """Terms that mean the same: an entry, or a row. `place` reads like "line 12"."""

    place: str
    terms: Sequence[Term]
    details: Sequence[Detail] = ()
    id: str = ""


class Listing(NamedTuple):
    """`sides` are the languages to pair. A termbase's entries are kept whole; a dictionary gives pairs."""

    kind: str
    concepts: Iterable[Concept]
    sides: Sides = NAMELESS
    is_termbase: bool = False
    columns: Sequence[tuple[str, str]] = ()


@dataclass(frozen=True)
class Glossary:
    """`pairs` may be learned from. `verdicts` hold a termbase's entries, the forbidden ones too.

    `languages` are the source's and the target's tag, or "". `columns` are each column's name and use.
    """

    kind: str
    pairs: Dictionary
    verdicts: Sequence[Verdict] = ()
    languages: tuple[str, str] = ("", "")
    columns: Sequence[tuple[str, str]] = ()


def pair_up(name: str, listing: Listing, notes: Notes) -> Glossary:
    """Each concept's source terms with each of its target terms."""
    pairs: list[tuple[str, str]] = []
    verdicts: list[Verdict] = []
    for count, concept in enumerate(listing.concepts, 1):
        sources, targets = ([term for term in concept.terms if term[0] in side] for side in listing.sides)
        _check_size(name, concept, len(sources), len(targets))
        if max(len(pairs), len(verdicts)) > _FREE_PAIRS + MAX_PAIRS_AN_ENTRY * count:
            raise RarelexError(f"{name} gives over {MAX_PAIRS_AN_ENTRY} pairs an entry, which is the limit.")
        if listing.is_termbase:
            verdicts += (own := list(_verdicts(concept, sources, targets, notes)))
            pairs += (v.pair for v in own if v.approves and v.term and v.translation)
        elif sources and targets:
            pairs += ((source, target) for (_, source), (_, target) in product(sources, targets))
        else:
            notes.add(_ONE_SIDED, concept.place)
    source, target = (min(side - {SOURCE, TARGET}, default="") for side in listing.sides)
    return Glossary(listing.kind, Dictionary.of(pairs), verdicts, (source, target), listing.columns)


def _check_size(name: str, concept: Concept, sources: int, targets: int) -> None:
    if max(sources, targets) > MAX_SYNONYMS:
        raise RarelexError(f"{name}, {concept.place}: over {MAX_SYNONYMS} terms a language, the limit.")
    if max(sources, 1) * max(targets, 1) * len(concept.details) > MAX_ENTRY_SIZE:
        raise RarelexError(
            f"{name}, {concept.place}: its pairs times its fields are over {MAX_ENTRY_SIZE:,}, the limit."
        )
    for _, text in concept.terms:
        if len(text) > MAX_TERM:
            raise too_long(f"{name}, {concept.place}", text)


def _verdicts(concept: Concept, sources: list[Term], targets: list[Term], notes: Notes) -> Iterator[Verdict]:
    sources, targets = sources or [("", "")], targets or [("", "")]
    about = _details_by_term(concept, sources + targets)
    status = {term: status_of(details) for term, details in about.items()}
    # A source term that is out of use does not make its translations wrong, so it is in no pair.
    current = [term for term in sources if status[term] in (None, Status.DO_NOT_TRANSLATE)] or sources
    for source in sources:
        if source not in current:
            notes.add(f"left out as {status[source]}", concept.place, expected=True)
    whole = (*(Detail("term", "", *term) for term in concept.terms), *concept.details)
    for source, target in product(current, targets):
        (_, term), (_, translation), said = source, target, status[target] or status[source]
        if said is Status.DO_NOT_TRANSLATE:
            ruling, translation = Ruling.DO_NOT_TRANSLATE, translation if translation == term else ""
        elif said is Status.UNFINISHED or (said and not status[target]):
            ruling, translation = Ruling.UNDECIDED, ""
        else:
            ruling = Ruling.FORBIDDEN if said else Ruling.ACCEPTED
        if said:
            what = "marked do not translate" if ruling is Ruling.DO_NOT_TRANSLATE else f"left out as {said}"
            notes.add(what, concept.place, expected=True)
        elif not term or not translation:
            notes.add(_ONE_SIDED, concept.place)
        fields = about[source] + about[target]
        yield Verdict(
            ruling,
            term,
            translation,
            definition=first(fields, "definition"),
            note=first(fields, "note"),
            part_of_speech=first(fields, "part of speech"),
            concept=concept.id or concept.place,
            details=whole,
        )


def _details_by_term(concept: Concept, terms: list[Term]) -> dict[Term, list[Detail]]:
    """What is said of each term, then of its language, then of the concept."""
    scopes: dict[Term, list[Detail]] = {}
    for detail in concept.details:
        scopes.setdefault((detail.language, detail.term), []).append(detail)
    return {
        term: [detail for scope in (term, (term[0], ""), ("", "")) for detail in scopes.get(scope, ())]
        for term in terms
    }
