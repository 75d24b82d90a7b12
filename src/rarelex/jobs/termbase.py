"""All that was accepted so far, as one glossary."""

from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path

from rarelex.core import RarelexError, Review
from rarelex.core.verdicts import SOURCE, TARGET
from rarelex.formats.outputs.atomic import check_writable
from rarelex.formats.terms.glossaries import write_entries
from rarelex.formats.terms.glossary_formats import FORMATS, format_of
from rarelex.formats.terms.languages import Languages, as_tag, check_languages, primary
from rarelex.jobs.concepts.collection import Concepts
from rarelex.jobs.concepts.seeds import seed_entries, seed_languages
from rarelex.store.folder import earlier_verdicts
from rarelex.store.termbase import Termbase
from rarelex.translator import Translator

Location = str | PathLike[str]


def termbase(
    model: Location | Iterable[Location],
    out: Location,
    *,
    format: str | None = None,
    languages: Sequence[str] | None = None,
    seeds: bool = True,
) -> int:
    """Write the termbase of a model folder, or of several with one source language, and count its entries.

    `languages` are the source's code and then each model's target's, if the models do not know them.
    Without `seeds`, the entries of a termbase that was given as seeds are left out.
    """
    models = [Path(model)] if isinstance(model, str | PathLike) else list(map(Path, model))
    name = format_of(out, format)
    check_writable(out)
    pairs = _pairs(models, languages, FORMATS[name].needs_languages)
    tags = [pairs[0][0], *dict.fromkeys(target for _, target in pairs)]
    concepts = Concepts(tags)
    given = [Termbase(folder).seeds() if seeds else [] for folder in models]
    for own, pair in zip(given, pairs, strict=True):
        concepts.add_seeds(seed_entries([seed for seed in own if seed.concept], pair, tags))
    for folder, own, (_, target) in zip(models, given, pairs, strict=True):
        from_sheets = (seed for seed in own if not seed.concept)
        said = Review.of([*from_sheets, *earlier_verdicts(folder), *Termbase(folder).verdicts()])
        concepts.add_verdicts(said.verdicts, target)
    entries = concepts.entries()
    if name != "tbx":
        entries = [entry for entry in entries if entry.is_usable]
    if not entries:
        raise RarelexError(
            f"Nothing has been accepted in {', '.join(map(str, models))} yet. "
            "Review some terms with `rarelex serve`, or with `rarelex mine` and `rarelex review`."
        )
    write_entries(entries, out, name, tags)
    return len(entries)


def languages_of(model: Location) -> tuple[str, str] | None:
    """As the seeds' termbase has them, or else as the model does. None if either is unknown."""
    known = (language.code for language in Translator.load(model).languages)
    source, target = (
        tag or code for tag, code in zip(seed_languages(Termbase(model).seeds()), known, strict=True)
    )
    return (source, target) if source and target and as_tag(source) != as_tag(target) else None


def check_not_swapped(given: tuple[str, str] | None, known: tuple[str, str] | None) -> None:
    """The codes only label the terms, so swapped ones would give each term the other's language."""
    if given and known and [*map(primary, given)] == [*map(primary, known[::-1])] != [*map(primary, known)]:
        raise RarelexError(
            f"The model translates from {known[0]} to {known[1]}, but --languages says {' '.join(given)}. "
            "Swap them."
        )


def _pairs(models: Sequence[Path], given: Languages | None, must_be_named: bool) -> list[tuple[str, str]]:
    """Each model's source and target language."""
    if not models:
        raise RarelexError("No model was given.")
    found = [languages_of(model) for model in models]
    if given is not None:
        return _as_given(given, found)
    if found == [None] and not must_be_named:
        return [(SOURCE, TARGET)]
    pairs = [pair for pair in found if pair]
    if len(pairs) < len(models):
        example = "en de,fr, a target for each model" if len(models) > 1 else "en de, say"
        raise RarelexError(
            f"The languages of {models[found.index(None)]} are not known. "
            f"Give their codes: --languages {example}."
        )
    for model, (source, _) in zip(models, pairs, strict=True):
        if primary(source) != primary(pairs[0][0]):
            raise RarelexError(
                f"{models[0]} translates from {pairs[0][0]} and {model} from {source}, but one termbase "
                "needs one source language. Write a file for each."
            )
    return [(pairs[0][0], target) for _, target in pairs]


def _as_given(codes: Languages, found: Sequence[tuple[str, str] | None]) -> list[tuple[str, str]]:
    source, *targets = [code.strip().replace("_", "-") for part in codes for code in part.split(",")] or [""]
    if len(targets) == 1 and len({primary(pair[1]) for pair in found if pair}) < 2:
        targets *= len(found)
    if len(targets) != len(found):
        raise RarelexError(
            f"--languages names {len(targets)} target languages, but needs one for each of the "
            f"{len(found)} models, as in --languages en de,fr."
        )
    for target, known in zip(targets, found, strict=True):
        check_languages((source, target))
        check_not_swapped((source, target), known)
    return [(source, target) for target in targets]
