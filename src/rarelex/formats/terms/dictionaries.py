"""Dictionaries, glossaries and termbases of any format. A new one yields a `Listing`, and joins here."""

from itertools import chain

from rarelex.core import Dictionary, RarelexError, warn
from rarelex.core.verdicts import SOURCE, TARGET
from rarelex.formats.bilingual.files import is_bilingual, read_bitext
from rarelex.formats.notes import Notes, quoted
from rarelex.formats.sources import PathLike, Source, open_source
from rarelex.formats.terms.columns import Columns
from rarelex.formats.terms.concepts import Concept, Glossary, Listing, pair_up
from rarelex.formats.terms.headers import find_header
from rarelex.formats.terms.languages import Languages, check_languages
from rarelex.formats.terms.layouts import lay_out
from rarelex.formats.terms.review import find_review
from rarelex.formats.terms.rows import read_rows
from rarelex.formats.terms.table import MAX_TERM, Table, tidy
from rarelex.formats.terms.tables import tables_of, text_of
from rarelex.formats.terms.termbases import read_termbase, termbase_kind
from rarelex.formats.terms.wordbooks import read_wordbook

REVIEW_SHEET = "review sheet"
# A longer segment of a bilingual file is a sentence.
_MOST_WORDS = 8


def read_dictionary(
    path: PathLike,
    *,
    encoding: str | None = None,
    languages: Languages | None = None,
    columns: Columns | None = None,
) -> Dictionary:
    return read_glossary(path, encoding=encoding, languages=languages, columns=columns).pairs


def read_glossary(
    path: PathLike,
    *,
    encoding: str | None = None,
    languages: Languages | None = None,
    columns: Columns | None = None,
) -> Glossary:
    """`languages` pick the source and the target where the file names its own; `columns` do so in a table."""
    with open_source(path) as source:
        glossary = glossary_of(source, encoding, languages, columns)
    if not glossary.pairs:
        raise RarelexError(f"{path} is a review sheet with no accepted row. Put yes in its accept column.")
    return glossary


def glossary_of(
    source: Source, encoding: str | None, languages: Languages | None, columns: Columns | None
) -> Glossary:
    """Only a review sheet may have no pairs."""
    if languages is not None:
        check_languages(languages)
    notes, found = Notes(source.name), ""
    listing: Listing | None
    if is_bilingual(source):
        listing = _read_segments(source, encoding, languages, notes)
    elif kind := termbase_kind(source):
        listing = read_termbase(source, kind, encoding, languages)
    else:
        text = text_of(source, encoding, "a dictionary")
        if not (listing := read_wordbook(source.name, text, languages, columns, notes)):
            tables = tables_of(source, text, "\t,;| ", "a dictionary")
            if not columns and (review := find_review(tables)):
                return Glossary(REVIEW_SHEET, review.accepted, review.verdicts)
            listing = _read_tables(chosen := choose_tables(tables, languages), languages, columns, notes)
            last = chosen[0].rows[-1]
            found = f"{chosen[0].place(last)} is {quoted(' '.join(last.cells))}; "
    glossary = pair_up(source.name, listing, notes)
    if not glossary.pairs:
        raise RarelexError(
            f"{source.name} holds no pairs: {found}{str(notes) or 'it has no entries'}. "
            "Each line needs a term and its translation, such as house<TAB>Haus."
        )
    notes.report()
    return glossary


def choose_tables(tables: list[Table], languages: Languages | None = None) -> list[Table]:
    """The largest, and all with its header. Those with a header come first; one column is often notes."""
    wide = [table for table in tables if any(len(row.filled) > 1 for row in table.rows)] or tables
    if len(wide) == 1:
        return wide
    headers = [find_header(table._replace(headed=False), languages, Notes("")) for table in wide]
    best = max(range(len(wide)), key=lambda index: (headers[index] is not None, len(wide[index].rows)))
    names = [header.cells if header else table.name for table, header in zip(wide, headers, strict=True)]
    chosen = [table for table, own in zip(wide, names, strict=True) if own == names[best]]
    if len(chosen) < len(wide):
        read = " and ".join(table.name for table in chosen)
        warn(f"Only {read} was read, of {len(wide)} tables. Save any other on its own.")
    return [table for table in chosen if table.rows[-1].cells != names[best]] or chosen  # Not a header alone.


def _read_tables(
    tables: list[Table], languages: Languages | None, columns: Columns | None, notes: Notes
) -> Listing:
    parts = [
        read_rows(table, lay_out(table, languages, columns, notes), languages, notes) for table in tables
    ]
    sources, targets = ({key for part in parts for key in part.sides[side]} for side in (0, 1))
    concepts = chain.from_iterable(part.concepts for part in parts)
    is_termbase = any(part.is_termbase for part in parts)
    return parts[0]._replace(concepts=concepts, sides=(sources, targets), is_termbase=is_termbase)


def _read_segments(
    source: Source, encoding: str | None, languages: Languages | None, notes: Notes
) -> Listing:
    bitext = read_bitext(source, notes, languages, encoding)
    tags = bitext.languages if len(set(bitext.languages)) == 2 else ("", "")
    keys, concepts = (tags[0] or SOURCE, tags[1] or TARGET), []
    for pair in bitext.segments:
        if max(len(side.split()) for side in pair) > _MOST_WORDS or max(map(len, pair)) > MAX_TERM:
            notes.add("skipped as sentences, which `fit --text` learns from", quoted(pair[0]))
        else:
            concepts.append(Concept(quoted(pair[0]), list(zip(keys, map(tidy, pair), strict=True))))
    return Listing("bilingual file", concepts, ({keys[0]}, {keys[1]}))
