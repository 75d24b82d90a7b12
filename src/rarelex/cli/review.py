"""`rarelex review`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from rarelex.cli import options
from rarelex.cli.console import note


def review(
    sheets: Annotated[
        list[Path],
        Argument(
            metavar="SHEET", help="Reviewed sheets from `rarelex mine`. Where they differ, the last wins."
        ),
    ],
    model: Annotated[
        Path | None, Option("--model", metavar="MODEL", help="The model folder that learns from it.")
    ] = None,
    out: Annotated[Path | None, Option(metavar="GLOSSARY", help="Write the accepted rows here.")] = None,
    form: options.Format = None,
    languages: options.Languages = None,
    encoding: options.Encoding = None,
) -> None:
    """Learn from reviewed sheets, and write their accepted rows."""
    from rarelex.jobs.review import review

    verdicts = review(sheets, model=model, out=out, format=form, languages=languages, encoding=encoding)
    pairs = "pair" if len(verdicts.accepted) == 1 else "pairs"
    note(f"{len(verdicts.accepted):,} {pairs} accepted, {len(verdicts.rejected):,} rejected.")
    others = {"not a term": verdicts.not_terms, "do not translate": verdicts.do_not_translate}
    for mark, terms in others.items():
        if terms:
            note(f"{len(terms):,} marked {mark}.")
    for saved in filter(None, (model, out)):
        note(f"Saved {saved}")
    if model is None and out is None:
        note("Nothing was saved: --model learns from them, and --out writes the accepted ones.")
