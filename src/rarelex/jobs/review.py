"""A reviewed sheet goes back into the model, and out as a glossary."""

from pathlib import Path

from rarelex.core import Entry, RarelexError, Review, Ruling, Verdict
from rarelex.formats.terms.dictionaries import read_sheet
from rarelex.formats.terms.glossaries import check_glossary, write_glossary
from rarelex.jobs.inputs import Location
from rarelex.jobs.learn import relearn
from rarelex.store.termbase import Termbase
from rarelex.translator import Translator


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
        Translator.load(model)
        given = {Ruling.REJECTED: verdicts.rejected, Ruling.ACCEPTED: verdicts.accepted}
        Termbase(model).add(
            [Verdict(ruling, *pair) for ruling in given for pair in given[ruling]], Path(sheet).name
        )
        relearn(model)
    if out is not None:
        write_glossary([Entry(*pair) for pair in verdicts.accepted], out, format, languages)
    return verdicts
