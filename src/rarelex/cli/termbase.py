"""`rarelex termbase`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from rarelex.cli import options
from rarelex.cli.console import note


def termbase(
    models: Annotated[
        list[Path], Argument(metavar="MODEL", help="A model folder, or several with one source language.")
    ],
    out: Annotated[Path, Option(metavar="GLOSSARY", help="The file to write; .tbx holds the most.")],
    form: options.Format = None,
    languages: Annotated[
        tuple[str, str] | None,
        Option(
            metavar="SOURCE TARGETS", help="Codes: en de, or en de,fr for two models. [default: the models']"
        ),
    ] = None,
    seeds: Annotated[bool, Option(help="Include the entries of a termbase that was given as seeds.")] = True,
) -> None:
    """Write all that was accepted so far, by concept."""
    from rarelex.jobs.termbase import termbase

    entries = termbase(models, out, format=form, languages=languages, seeds=seeds)
    note(f"{entries:,} {'entry' if entries == 1 else 'entries'}. Saved {out}")
