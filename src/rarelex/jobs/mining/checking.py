"""An existing glossary, held against what the texts do."""

from collections import Counter
from collections.abc import Sequence

from rarelex.alignment.texts import AlignedTexts
from rarelex.core import Dictionary, Entry, RarelexError
from rarelex.jobs.inputs import check_direction
from rarelex.jobs.mining.examples import examples
from rarelex.jobs.mining.rows import looked_up, without
from rarelex.language.forms import citation, forms_of, spelling
from rarelex.language.keys import key_of
from rarelex.terms.variants import variant_key
from rarelex.translator import Translator

DIFFERS, UNUSED, ABSENT = "text differs", "translation never occurs", "never occurs"
_ORDER = (DIFFERS, UNUSED, ABSENT, "")
_LEAST_RIVAL, _LEAD = 2.0, 1.5
_RIVALS = 3


def checked(translator: Translator, glossary: Dictionary, unwanted: Sequence[str]) -> list[Entry]:
    """A row for each pair: first those that need attention, and among those the commonest terms."""
    if (texts := translator.texts) is None:
        raise RarelexError("This model has no texts to check a glossary against. Fit it with --text.")
    check_direction(glossary, "The glossary", texts.source.vocabulary, texts.target.vocabulary)
    wanted = set(without(translator, glossary.sources, unwanted))
    listed: dict[str, list[str]] = {}
    for term, translation in glossary:
        listed.setdefault(translator.pair.query(term), []).append(
            key_of(translation, translator.languages[1])
        )
    found = [
        _row(translator, texts, *pair, listed[translator.pair.query(pair[0])])
        for pair in glossary
        if pair[0] in wanted
    ]
    return sorted(found, key=lambda entry: (_ORDER.index(entry.status), -(entry.source_count or 0)))


def _row(translator: Translator, texts: AlignedTexts, source: str, target: str, listed: list[str]) -> Entry:
    """The text differs only if it prefers something to all of the translations that are `listed`."""
    term, key = looked_up(translator, source), key_of(target, translator.languages[1])
    ours = [translator.pair.query(form) for form in (source, *term.forms)]
    theirs, usage = forms_of(texts.target, key), _usage(texts, ours)
    approved = sum(usage.pop(variant_key(texts.target, each), Counter()).total() for each in listed)
    rivals = sorted(usage.values(), key=lambda forms: -forms.total())[:_RIVALS]
    rivals = [forms for forms in rivals if forms.total() >= _LEAST_RIVAL]
    names = tuple(spelling(texts.target, citation(texts.target, forms)) for forms in rivals)
    status, note, shown = "" if theirs else UNUSED, "", list(theirs)
    if not term.count:
        status = ABSENT
    elif rivals and rivals[0].total() > _LEAD * approved:
        status, shown = DIFFERS, list(rivals[0])
        note = (
            f"Matched sentences have {names[0]} {rivals[0].total():.0f} times, and {target} {approved:.0f}."
        )
    counts = term.count, sum(theirs.values())
    return Entry(
        source, target, None, names, term.forms, *counts, *examples(texts, ours, shown), status, note
    )


def _usage(texts: AlignedTexts, forms: Sequence[str]) -> dict[str, Counter[str]]:
    """How often these forms of a term are rendered in each form of each translation."""
    usage: dict[str, Counter[str]] = {}
    for form in forms:
        for rendering, weight in texts.links.renderings(form).items():
            usage.setdefault(variant_key(texts.target, rendering), Counter())[rendering] += round(weight)
    return usage
