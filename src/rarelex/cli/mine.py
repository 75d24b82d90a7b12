"""`rarelex mine`"""

from pathlib import Path
from typing import Annotated

from typer import Option

from rarelex.cli import options
from rarelex.cli.console import note


def mine(
    model: options.Model,
    out: Annotated[Path, Option(metavar="GLOSSARY", help="The file to write; .xlsx is a review sheet.")],
    top: Annotated[int, Option(metavar="N", help="At most this many rows.")] = 500,
    min_count: Annotated[int | None, Option(metavar="N", help="Only terms seen at least N times.")] = None,
    max_count: Annotated[int | None, Option(metavar="N", help="Only terms seen at most N times.")] = None,
    min_confidence: options.MinConfidence = 0.0,
    form: options.Format = None,
    languages: options.Languages = None,
) -> None:
    """Pick the terms worth a glossary entry, and translate them."""
    from rarelex.jobs.mine import mine

    entries = mine(
        model,
        out,
        top=top,
        min_count=min_count,
        max_count=max_count,
        min_confidence=min_confidence,
        format=form,
        languages=languages,
    )
    note(f"Found {len(entries):,} terms. Saved {out}")
