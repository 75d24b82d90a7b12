"""Entries as rows. Every row is a pair that may be used, as a tool that imports two columns will assume."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from rarelex.core.verdicts import SOURCE, TARGET
from rarelex.formats.notes import Notes, quoted
from rarelex.formats.terms.fields import Status, status_of
from rarelex.formats.terms.labels import read_label
from rarelex.formats.terms.languages import Languages
from rarelex.formats.terms.term_entry import TermEntry, Usage, filed_under

_CONCEPT = "concept"


def table(entries: Sequence[TermEntry], languages: Languages) -> list[list[str]]:
    """A header, then a row for each source term and each of its translations, with a column a language."""
    tags = [*languages]
    for tag in dict.fromkeys(tag for entry in entries for tag, _ in entry.terms):
        tags += [tag] * (filed_under(tag, tags) not in tags)
    rows = [row for number, entry in enumerate(entries, 1) for row in _rows(entry, tags, number)]
    header = list(dict.fromkeys([*tags, *(label for row in rows for label, cell in row.items() if cell)]))
    return [header, *([row.get(label, "") for label in header] for row in rows)]


def _rows(entry: TermEntry, tags: Languages, number: int) -> Iterator[dict[str, str]]:
    sources, *others = (entry.texts(tag, tags) for tag in tags)
    translations = list(zip_longest(*others, fillvalue="")) or [("",) * len(others)]
    for source in sources or [""]:
        for targets in translations:
            row = dict(zip(tags, (source, *targets), strict=True))
            is_split = len(sources) > 1 or len(translations) > 1
            yield row | _fields(entry, row, tags) | {_CONCEPT: entry.id or (f"r{number}" if is_split else "")}


def _fields(entry: TermEntry, row: dict[str, str], tags: Languages) -> dict[str, str]:
    values: dict[str, list[str]] = {}
    for detail in entry.details:
        name, value, tag, term, _ = detail
        if status_of([detail]) is Status.DO_NOT_TRANSLATE:
            name, value = "status", Status.DO_NOT_TRANSLATE
        language = tag and filed_under(tag, tags)
        if not term or row.get(language) == term:
            values.setdefault(_label(name, language), []).append(" ".join(value.split()))
    for tag in tags:
        values[_label("forbidden", "" if tag == TARGET else tag)] = entry.texts(tag, tags, [Usage.DEPRECATED])
    return {label: "; ".join(dict.fromkeys(held)) for label, held in values.items()}


def _label(name: str, language: str) -> str:
    """A field called source, as TBX has one, must not read back as the source terms."""
    label = f"{name} ({language})" if language else name
    return f"{label} field" if read_label(label).heads_terms or label in (SOURCE, TARGET) else label


def pairs(entries: Sequence[TermEntry], languages: Languages) -> Iterator[tuple[str, str, TermEntry]]:
    for entry in entries:
        sources, targets = (entry.texts(language, languages) for language in languages)
        yield from ((source, target, entry) for source in sources for target in targets)


def one_row_a_term(
    entries: Sequence[TermEntry], languages: Languages, service: str, notes: Notes
) -> list[list[str]]:
    """For the services, which take each source term once: its best translation in each language."""
    rows: dict[str, list[str]] = {}
    for entry in entries:
        sources, *others = (entry.texts(language, languages) for language in languages)
        for source in sources if any(others) else ():
            row = rows.setdefault(source, [source] + [""] * len(others))
            for column, target in (
                (column, text) for column, texts in enumerate(others, 1) for text in texts
            ):
                row[column] = row[column] or target
                if row[column] != target:
                    pair = f"{quoted(source)} → {quoted(target)}"
                    notes.add(f"left out, as {service} allows one translation a term", pair)
    return list(rows.values())
