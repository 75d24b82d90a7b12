"""Pairs of words in the forms that callers have them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from os import PathLike, fspath

from rarelex.core import Dictionary, RarelexError
from rarelex.formats.notes import Remark, quoted, remarks
from rarelex.formats.terms.columns import Columns
from rarelex.formats.terms.concepts import Glossary
from rarelex.formats.terms.dictionaries import REVIEW_SHEET, read_glossary
from rarelex.formats.terms.languages import Languages
from rarelex.formats.terms.table import MAX_TERM, too_long
from rarelex.jobs.inspection import Inspection

Pairs = str | PathLike[str] | Iterable[tuple[str, str]]


def load_pairs(
    pairs: Pairs | None,
    encoding: str | None = None,
    languages: Languages | None = None,
    columns: Columns | None = None,
) -> Glossary:
    if isinstance(pairs, str | PathLike):
        with remarks() as heard:
            glossary = read_glossary(pairs, encoding=encoding, languages=languages, columns=columns)
        inspect_glossary(fspath(pairs), glossary, heard).announced()
        return glossary
    listed = list(pairs.items() if isinstance(pairs, dict) else pairs or ())
    for pair in listed:
        if isinstance(pair, str) or len(pair) != 2 or not all(isinstance(w, str) and w.strip() for w in pair):
            raise RarelexError(f"Expected pairs of a source and a target word, but got {pair!r}.")
        if len(longer := max(pair, key=len)) > MAX_TERM:
            raise too_long(f"The pair with {quoted(longer)}", longer)
    spaced = ((" ".join(source.split()), " ".join(target.split())) for source, target in listed)
    return Glossary("list of pairs", Dictionary.of(spaced))


def inspect_glossary(name: str, glossary: Glossary, heard: Sequence[Remark]) -> Inspection:
    counts = {"pairs": len(glossary.pairs), "source terms": len(glossary.pairs.answers)}
    if glossary.kind == REVIEW_SHEET:  # A termbase's rulings are among the remarks.
        counts = {"accepted": 0} | Counter(str(verdict.ruling) for verdict in glossary.verdicts)
    about = {verdict.pair: (verdict.definition, verdict.note) for verdict in glossary.verdicts}
    has_texts = any(map(any, about.values()))
    heading = ("source", "target", "definition", "note")[: 4 if has_texts else 2]
    rows = [(*pair, *about.get(pair, ("", "")))[: len(heading)] for pair in glossary.pairs]
    return Inspection(name, glossary.kind, glossary.languages, counts, heading, rows, heard, glossary.columns)
