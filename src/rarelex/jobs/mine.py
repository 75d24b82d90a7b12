"""From a model to a glossary for review."""

from collections.abc import Sequence
from os import PathLike

from rarelex.core import Entry, RarelexError, progress, warn
from rarelex.encoding import Encoder
from rarelex.formats.outputs.atomic import check_writable
from rarelex.formats.terms.glossaries import check_glossary, write_glossary
from rarelex.formats.terms.glossary_formats import format_of
from rarelex.jobs.inputs import Location, Pairs, as_dictionary, as_translator
from rarelex.jobs.mining.checking import checked
from rarelex.jobs.mining.picking import pick_terms
from rarelex.jobs.mining.rows import looked_up, rows, without
from rarelex.jobs.termbase import check_not_swapped, languages_of
from rarelex.jobs.terms import WordList, as_words, check_top, second_opinion
from rarelex.terms.listing import Term
from rarelex.terms.meaning import ENCODED
from rarelex.translator import Translator

_TOP = 500
# For each row wanted, so many terms may be tried until one is sure enough.
_TRIED = 4
_SMALLEST_BATCH = 100


def mine(
    model: Translator | Location,
    out: Location | None = None,
    *,
    top: int | None = None,
    min_count: int | None = None,
    max_count: int | None = None,
    min_confidence: float = 0.0,
    format: str | None = None,
    languages: tuple[str, str] | None = None,
    terms: WordList | None = None,
    stop: WordList | None = None,
    check: Pairs | None = None,
    encoder: str | PathLike[str] | None = None,
    encoding: str | None = None,
) -> list[Entry]:
    """The `top` (500) source terms that the model's dictionary lacks, translated, most important first.

    The counts are those of all of a term's forms together. With `out`, the entries are also written there.
    `terms` is a list of your own to translate, and `check` a glossary to hold against the texts: both give
    all of their rows unless `top` is given. `stop` lists terms to leave out.
    """
    check_top(_TOP if top is None else top)
    if terms is not None and check is not None:
        raise RarelexError("--terms and --check each give the rows. Use one of them at a time.")
    if (terms is not None or check is not None) and (min_count, max_count, encoder) != (None, None, None):
        raise RarelexError("--min-count, --max-count and --encoder pick terms, so they go with no list.")
    if out is not None:
        format_of(out, format)
        check_writable(out)
    translator, unwanted = as_translator(model), as_words(stop, encoding)
    known = _languages(translator)
    check_not_swapped(languages, known)
    named = languages or known
    if out is not None:
        check_glossary(out, format, named)
    if check is not None:
        found = checked(translator, as_dictionary(check, encoding, languages), unwanted)[:top]
    elif terms is not None:
        listed = without(translator, as_words(terms, encoding), unwanted)
        found = _translated(translator, [looked_up(translator, term) for term in listed], top, min_confidence)
    else:
        opened, top = None if encoder is None else Encoder.open(encoder), top or _TOP
        with progress("Picking the terms"):
            picked = pick_terms(translator, max(ENCODED, _TRIED * top), min_count, max_count, unwanted)
        found = _translated(translator, second_opinion(picked, opened)[: _TRIED * top], top, min_confidence)
    if not found:
        raise RarelexError("No term is left for a row. Widen the counts, or lower --min-confidence.")
    if out is not None:
        write_glossary(found, out, format, named)
    return found


def _translated(translator: Translator, terms: Sequence[Term], top: int | None, least: float) -> list[Entry]:
    if translator.pair.has_failed and not translator.pair.predates_shipped_ranker:
        warn("This model's alignment FAILED, so expect many wrong rows.")
    found: list[Entry] = []
    while terms and (missing := len(terms) if top is None else top - len(found)) > 0:
        batch = max(missing, _SMALLEST_BATCH) if least else missing
        found += [row for row in rows(translator, terms[:batch], least) if row.translation or not least]
        terms = terms[batch:]
    return found[:top]


def _languages(translator: Translator) -> tuple[str, str] | None:
    if translator.opened:
        return languages_of(translator.opened.files.folder)
    source, target = (language.code for language in translator.languages)
    return (source, target) if source and target and source != target else None
