"""Reviewed sheets go into the model's termbase, and out as a glossary."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

from rarelex.core import RarelexError, Review, Verdict, warn
from rarelex.formats.outputs.atomic import write_file
from rarelex.formats.terms.glossaries import check_glossary, sides, write_entries
from rarelex.formats.terms.glossary_formats import FORMATS, format_of
from rarelex.formats.terms.languages import Languages
from rarelex.formats.terms.review import read_sheet
from rarelex.formats.terms.sheet import marked_sheet
from rarelex.jobs.concepts.collection import Concepts
from rarelex.jobs.direction import check_direction
from rarelex.jobs.inputs import Location
from rarelex.jobs.learn import relearn
from rarelex.jobs.termbase import check_not_swapped, languages_of
from rarelex.store.termbase import Termbase
from rarelex.translator import Translator


def review(
    sheet: Location | Iterable[Location],
    *,
    model: Location | None = None,
    out: Location | None = None,
    format: str | None = None,
    languages: tuple[str, str] | None = None,
    encoding: str | None = None,
) -> Review:
    """Read the verdicts in a sheet from `mine`, or in several, of which the later counts.

    The model folder `model` keeps them and learns from them. The accepted pairs are written to `out`.
    """
    paths = [sheet] if isinstance(sheet, str | PathLike) else list(sheet)
    sheets = [(Path(path), read_sheet(path, encoding=encoding)) for path in paths]
    standing = Review.of(
        replace(verdict, origin=str(number))
        for number, (_, read) in enumerate(sheets)
        for verdict in read.verdicts
    )
    _check_verdicts(paths, [read.verdicts for _, read in sheets])
    if model is not None:
        translator = Translator.load(model)
        for path, read in sheets:
            check_direction(path, read, translator)
        if languages is not None:
            check_not_swapped(languages, languages_of(model))
        elif out is not None and FORMATS[format_of(out, format)].needs_languages:
            languages = languages_of(model)
    if out is not None:
        check_glossary(out, format, languages)
        if not standing.accepted:
            raise RarelexError(f"No row is accepted, so there is nothing to write to {out}. Leave out --out.")
    if model is not None:
        for path, read in sheets:
            if read.verdicts:
                Termbase(model).add(read.verdicts, f"sheet {path.name}")
    if out is not None:
        _write_accepted(standing, out, format_of(out, format), languages)
    if model is not None:
        relearn(model)
    return standing


def _check_verdicts(paths: Sequence[Location], verdicts: Sequence[Sequence[Verdict]]) -> None:
    if not paths:
        raise RarelexError("No sheet was given to review.")
    for path in (path for path, held in zip(paths, verdicts, strict=True) if not held):
        message = (
            f"{path} holds no verdict. Write yes or no in its accept column, "
            "or correct a translation, and save it."
        )
        if not any(verdicts):
            raise RarelexError(message)
        warn(message)


def _write_accepted(standing: Review, out: Location, name: str, languages: Languages | None) -> None:
    accepted = [verdict for verdict in standing.verdicts if verdict.approves]
    if name == "xlsx":
        write_file(out, marked_sheet(accepted))
        return
    pair, groups = sides(name, languages), [accepted]
    if name != "tbx":  # A plain list of pairs, which examples would bury.
        groups = [[replace(verdict, source_example="", target_example="")] for verdict in accepted]
    entries = []
    for verdicts in groups:
        concepts = Concepts(pair)
        concepts.add_verdicts(verdicts, pair[1])
        entries += concepts.entries()
    write_entries(entries, out, name, pair)
