"""The entries of one termbase, gathered from several models."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rarelex.core import Detail, Ruling, Verdict, fold
from rarelex.formats.terms.fields import meaning, status_of
from rarelex.formats.terms.languages import Languages
from rarelex.formats.terms.term_entry import USABLE, TermEntry, Usage
from rarelex.jobs.concepts.seeds import do_not_translate


class Concepts:
    """Add every model's seeds first, and then their verdicts. The first of `languages` is the source."""

    def __init__(self, languages: Languages) -> None:
        self._languages = languages
        self._seeds: list[TermEntry] = []
        self._reviewed: dict[TermEntry, None] = {}
        self._by_source: dict[str, list[TermEntry]] = {}

    def add_seeds(self, entries: Sequence[TermEntry]) -> None:
        """An entry joins another model's that has the same source terms, unless they have several senses."""
        senses = Counter(map(self._sources, entries))
        earlier: dict[frozenset[str], list[TermEntry]] = {}
        for entry in self._seeds:
            earlier.setdefault(self._sources(entry), []).append(entry)
        for entry in entries:
            alike = earlier.get(sources := self._sources(entry), [])
            if not sources or len(alike) > 1 or senses[sources] > 1:
                alike = [
                    other
                    for other in alike
                    if other.terms.keys() == entry.terms.keys() and other.id == entry.id
                ]
            if alike:
                alike[0].absorb(entry)
            else:
                self._seeds.append(entry)
                for source in sources:
                    self._by_source.setdefault(source, []).append(entry)

    def add_verdicts(self, verdicts: Iterable[Verdict], target: str) -> None:
        """People overrule the seeds. A translation that they merely rejected gets no entry of its own."""
        for verdict in verdicts:
            senses = self._by_source.get(fold(verdict.term), [])
            homes = [entry for entry in senses if entry.find(verdict.pair[1], target, self._languages)]
            if not homes and (verdict.approves or verdict.ruling == Ruling.FORBIDDEN):
                homes = [self._home(verdict.term)]
            for entry in homes:
                self._rule(entry, verdict, target)
            if verdict.ruling == Ruling.UNDECIDED and len(senses) == 1:
                senses[0].describe(
                    *(d for d in _details(verdict, ("", ""), ("", "")) if d.name in ("definition", "note"))
                )

    def entries(self) -> list[TermEntry]:
        alike: dict[object, list[TermEntry]] = {}
        for entry in self._reviewed:
            translations = tuple(frozenset(entry.texts(tag, self._languages)) for tag in self._languages[1:])
            is_kept = any(detail.name == do_not_translate("").name for detail in entry.details)
            alike.setdefault(translations if any(translations) and not is_kept else entry, []).append(entry)
        return [*self._seeds, *(entry for group in alike.values() for entry in _as_synonyms(group))]

    def _sources(self, entry: TermEntry) -> frozenset[str]:
        return frozenset(map(fold, entry.texts(self._languages[0], self._languages)))

    def _home(self, term: str) -> TermEntry:
        """The term's one entry; or a new one, where the seeds give it several senses or none."""
        senses = self._by_source.setdefault(fold(term), [])
        if senses and (len(senses) == 1 or senses[-1] in self._reviewed):
            return senses[-1]
        entry = TermEntry({(self._languages[0], term): Usage.ADMITTED})
        senses.append(entry)
        self._reviewed[entry] = None
        return entry

    def _rule(self, entry: TermEntry, verdict: Verdict, target: str) -> None:
        term = entry.find(verdict.pair[1], target, self._languages) or (target, verdict.pair[1])
        usage = entry.terms.get(term)
        if (usage in USABLE) != verdict.approves and usage != Usage.ADMITTED:
            entry.details = [detail for detail in entry.details if not _is_overruled(detail, term, verdict)]
            entry.terms[term] = Usage.ADMITTED if verdict.approves else Usage.DEPRECATED
        entry.terms.setdefault(term, Usage.DEPRECATED)
        if source := entry.find(verdict.term, self._languages[0], self._languages):
            entry.describe(*_details(verdict, source, term))


def _is_overruled(detail: Detail, term: tuple[str, str], verdict: Verdict) -> bool:
    """What the seeds said of the term's status, and their ban on its whole entry if it is now accepted."""
    if (detail.language, detail.term) == term:
        return meaning(detail.name) == "status"
    return verdict.approves and not detail.language and status_of([detail]) is not None


def _details(verdict: Verdict, source: tuple[str, str], target: tuple[str, str]) -> list[Detail]:
    said = [
        Detail("definition", verdict.definition, element="descrip"),
        Detail("note", verdict.note, *(target if verdict.refuses else ("", "")), "note"),
        Detail("part of speech", verdict.part_of_speech, *source),
        Detail("context", verdict.source_example, *source, "descrip"),
        Detail("context", verdict.target_example, *target, "descrip"),
    ]
    kept = [do_not_translate(target[0])] if verdict.ruling == Ruling.DO_NOT_TRANSLATE else []
    return [detail for detail in (*said, *kept) if detail.value]


def _as_synonyms(group: list[TermEntry]) -> list[TermEntry]:
    """Terms whose translations all agree can share an entry, as no new pair comes of it.

    Those that people defined differently stay apart. In each language, the first term is the preferred one.
    """
    definitions = [frozenset(d.value for d in entry.details if d.name == "definition") for entry in group]
    is_one = len(set(filter(None, definitions))) < 2
    merged: dict[object, TermEntry] = {}
    for entry, definition in zip(group, definitions, strict=True):
        merged.setdefault(is_one or definition, TermEntry()).absorb(entry)
    for entry in merged.values():
        firsts = {term[0]: term for term in reversed(entry.terms) if entry.terms[term] == Usage.ADMITTED}
        entry.terms |= dict.fromkeys(firsts.values(), Usage.PREFERRED)
    return list(merged.values())
