"""How any input is read."""

from dataclasses import replace
from os import fspath
from pathlib import Path
from typing import get_args

from rarelex.core import RarelexError
from rarelex.formats.inputs import InputKind, input_kind
from rarelex.formats.notes import remarks
from rarelex.formats.sources import PathLike, open_source
from rarelex.formats.terms.columns import Columns
from rarelex.formats.terms.dictionaries import REVIEW_SHEET, glossary_of
from rarelex.formats.terms.languages import Languages, check_languages
from rarelex.formats.terms.review import read_sheet
from rarelex.formats.terms.words import read_words
from rarelex.formats.texts.files import read_texts
from rarelex.jobs.inspection import Inspection
from rarelex.jobs.pairs import inspect_glossary
from rarelex.jobs.texts import inspect_texts
from rarelex.jobs.vectors import load_vectors
from rarelex.store.manifest import MANIFEST
from rarelex.translator import Translator


def inspect(
    path: PathLike,
    *,
    kind: InputKind | None = None,
    languages: Languages | None = None,
    columns: Columns | None = None,
    encoding: str | None = None,
    max_words: int | None = None,
) -> Inspection:
    """Read a dictionary, word list, review sheet, vectors, text or bilingual file; or verify a model.

    `kind` is "dictionary", "words", "vectors" or "text", for a file that is taken for something else.
    """
    place, name = Path(path), fspath(path)
    if kind is None and (place / MANIFEST).exists():
        return _model(place)
    if kind not in (None, *get_args(InputKind)):
        raise RarelexError(f"There is no kind {kind!r}. Choose among {', '.join(get_args(InputKind))}.")
    if languages is not None:
        check_languages(languages)
    if kind is None and place.exists() and not place.is_dir() and not place.is_file():
        raise RarelexError(f"{name} can be read only once, so say what it holds with --kind.")
    kind = kind or ("dictionary" if columns else "text" if place.is_dir() else input_kind(path))
    if kind == "vectors":
        return load_vectors(path, max_words).inspection
    with remarks() as heard:
        if kind == "text":
            return inspect_texts(name, read_texts(path, encoding=encoding, languages=languages), heard)
        if kind == "words":
            rows = [(word,) for word in read_words(path, encoding=encoding)]
            return Inspection(name, "list of words", [""], {"words": len(rows)}, ["word"], rows, heard)
        with open_source(path) as source:
            found = inspect_glossary(name, glossary_of(source, encoding, languages, columns), heard)
    if found.kind == REVIEW_SHEET and place.is_file():  # As seeds, it gave only the rows with a verdict.
        return replace(found, counts={"rows": len(read_sheet(path, encoding=encoding).pairs), **found.counts})
    return found


def _model(folder: Path) -> Inspection:
    model = Translator.load(folder)
    model.verify()
    counts = {
        "source words": len(model.source),
        "target words": len(model.target),
        "spaces": len(model.spaces),
        "seed pairs": len(model.supervision.seeds),
        "dev pairs": len(model.supervision.dev),
        "accepted pairs": len(model.review.accepted),
        "rejected pairs": len(model.review.rejected),
    }
    if model.texts:
        counts |= {"source sentences": len(model.texts.source), "target sentences": len(model.texts.target)}
    codes, rows = [language.code for language in model.languages], list(model.dictionary)
    return Inspection(
        str(folder), "model, with all files verified", codes, counts, ("source", "target"), rows
    )
