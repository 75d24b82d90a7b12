"""The entries of the seeds' termbases, as they came."""

from collections import Counter
from collections.abc import Sequence

from rarelex.core import Detail, Ruling, Verdict, fold
from rarelex.core.verdicts import SOURCE, TARGET
from rarelex.formats.terms.fields import Status, meaning, status_of
from rarelex.formats.terms.languages import Languages
from rarelex.formats.terms.term_entry import TermEntry, Usage, filed_under

_TERM = "term"


def do_not_translate(language: str) -> Detail:
    """As translate-toolkit and Weblate mark it. TBX itself has no such field."""
    return Detail("Translation needed", "No", language, element="descrip")


def seed_languages(seeds: Sequence[Verdict]) -> list[str]:
    """The tags that the seeds mostly give their source and their target terms; "" where they give none."""
    tags: tuple[Counter[str], ...] = Counter(), Counter()
    for seed in seeds:
        for counts, text in zip(tags, (seed.term, seed.translation), strict=True):
            if text and seed.term != seed.translation:
                counts.update(d.language for d in seed.details if d.name == _TERM and d.term == text)
    found = [counts.most_common(1)[0][0] if counts else "" for counts in tags]
    return ["" if tag in (SOURCE, TARGET) else tag for tag in found]


def seed_entries(seeds: Sequence[Verdict], pair: Languages, languages: Languages) -> list[TermEntry]:
    """`pair` are those two of the termbase's `languages` that the seeds' model has."""
    concepts: dict[str, list[Verdict]] = {}
    for seed in seeds:
        concepts.setdefault(seed.concept, []).append(seed)
    return [_entry(verdicts, pair, languages) for verdicts in concepts.values()]


def _entry(verdicts: Sequence[Verdict], pair: Languages, languages: Languages) -> TermEntry:
    named = {SOURCE: pair[0], TARGET: pair[1]}
    given = (detail for details in dict.fromkeys(v.details for v in verdicts) for detail in details)
    details = [detail._replace(language=named.get(detail.language, detail.language)) for detail in given]
    # An entry with no id of its own is known by its place in the file, as in "line 12".
    entry = TermEntry(id="" if " " in verdicts[0].concept else verdicts[0].concept)
    entry.details = [
        d for d in details if d.value and not (meaning(d.name) == "concept" and d.value == entry.id)
    ]
    for term in dict.fromkeys((detail.language, detail.term) for detail in details if detail.term):
        entry.terms[term] = _usage(term, details, filed_under(term[0], languages) == pair[0])
    for verdict in verdicts:
        if verdict.ruling == Ruling.DO_NOT_TRANSLATE:
            entry.describe(do_not_translate(pair[1]))
        for language, text in zip(pair, verdict.pair, strict=True):
            term = entry.find(text, language, languages) or (language, text)
            if text and verdict.refuses and language == pair[1]:
                entry.terms[term] = Usage.DEPRECATED
            elif text and (
                term not in entry.terms or (verdict.approves and entry.terms[term] == Usage.UNFINISHED)
            ):
                entry.terms[term] = Usage.UNSTATED
    return entry


def _usage(term: tuple[str, str], details: Sequence[Detail], is_source: bool) -> Usage:
    """A status on the entry as a whole is about its translations."""
    places = (term,) if is_source else (term, (term[0], ""), ("", ""))
    own = [detail for detail in details if (detail.language, detail.term) in places]
    status = status_of(own)
    if status in (Status.FORBIDDEN, Status.DEPRECATED):
        return Usage.DEPRECATED
    if status and not is_source:
        return Usage.UNFINISHED
    is_preferred = any(meaning(d.name) == "status" and fold(d.value).startswith("preferred") for d in own)
    return Usage.PREFERRED if is_preferred else Usage.UNSTATED
