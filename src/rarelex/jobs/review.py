"""A reviewed sheet goes back into the model, and out as a glossary."""

from dataclasses import replace
from pathlib import Path

from rarelex.core import Entry, RarelexError, Review
from rarelex.formats.outputs.atomic import check_writable
from rarelex.formats.terms.dictionaries import read_sheet
from rarelex.formats.terms.glossaries import check_glossary, write_glossary
from rarelex.jobs.fitting.context import informed
from rarelex.jobs.fitting.learning import learn
from rarelex.jobs.fitting.materials import Materials
from rarelex.jobs.inputs import Location
from rarelex.translator import MANIFEST, Translator


def review(
    sheet: Location,
    *,
    model: Location | None = None,
    out: Location | None = None,
    format: str | None = None,
    languages: tuple[str, str] | None = None,
    encoding: str | None = None,
) -> Review:
    """Read the verdicts in a sheet from `mine`.

    The model folder `model` learns from them, in place. The accepted pairs are written to `out`.
    """
    verdicts = read_sheet(sheet, encoding=encoding)
    if not verdicts.accepted and not verdicts.rejected:
        raise RarelexError(
            f"{sheet} holds no verdict. Write yes or no in its accept column, "
            "or correct a translation, and save it."
        )
    if out is not None:
        check_glossary(out, format, languages)
        if not verdicts.accepted:
            raise RarelexError(f"{sheet} has no accepted row to write to {out}. Leave out --out.")
    if model is not None:
        translator = Translator.load(model)
        check_writable(model, sum(file.stat().st_size for file in Path(model).iterdir()), marker=MANIFEST)
        relearn(translator, verdicts).save(model)
    if out is not None:
        write_glossary([Entry(*pair) for pair in verdicts.accepted], out, format, languages)
    return verdicts


def relearn(translator: Translator, verdicts: Review) -> Translator:
    """Of two verdicts on one pair the later counts. Vectors, mapping and sentence matches stay as they are.

    As those never saw the accepted pairs, the ranker can learn from them, beside the rules of spelling,
    affixes and compounds. They count as held-out seeds rather than as dev pairs, which set the confidence:
    what a reviewer accepts is mostly what the model got right.
    """
    rejected = translator.rejected.minus(verdicts.accepted) + verdicts.rejected
    dictionary = (verdicts.accepted + translator.dictionary).minus(rejected)
    reviewed = replace(translator, dictionary=dictionary, rejected=rejected, looks_up=True)
    if not translator.info["settings"]["open_vocabulary"]:
        return reviewed
    old = translator.lessons
    held_out = verdicts.accepted.without(old.taught.answers) + old.held_out
    lessons = replace(
        old, held_out=held_out.minus(rejected), dev=old.dev.minus(rejected), mined=old.mined.minus(rejected)
    )
    context = translator.context
    taught = informed(lessons, context).taught.minus(rejected)
    materials = Materials.gather(translator.spaces, lessons.mined, (context,) if context else ())
    proposers, ranker, calibration = learn(
        materials, replace(lessons, taught=taught), translator.info["settings"]["seed"]
    )
    info = translator.info | {"calibration": calibration}
    return replace(reviewed, proposers=proposers, ranker=ranker, lessons=lessons, info=info)
