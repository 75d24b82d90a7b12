"""`rarelex mine`"""

from collections import Counter
from pathlib import Path
from typing import Annotated

from typer import Option

from rarelex.cli import options
from rarelex.cli.console import note
from rarelex.cli.terms import SecondOpinion, Stop


def mine(
    model: options.Model,
    out: Annotated[Path, Option(metavar="GLOSSARY", help="The file to write; .xlsx is a review sheet.")],
    top: Annotated[int | None, Option(metavar="N", help="At most this many rows. [default: 500]")] = None,
    min_count: Annotated[int | None, Option(metavar="N", help="Only terms seen at least N times.")] = None,
    max_count: Annotated[int | None, Option(metavar="N", help="Only terms seen at most N times.")] = None,
    min_confidence: options.MinConfidence = 0.0,
    form: options.Format = None,
    languages: options.Languages = None,
    terms: Annotated[
        Path | None, Option(metavar="FILE", help="Translate this list, and pick no terms.")
    ] = None,
    stop: Stop = None,
    check: Annotated[
        Path | None,
        Option(metavar="GLOSSARY", help="Check this glossary against the texts, and pick no terms."),
    ] = None,
    encoder: SecondOpinion = None,
    encoding: options.Encoding = None,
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
        terms=terms,
        stop=stop,
        check=check,
        encoder=encoder,
        encoding=encoding,
    )
    marks = Counter(entry.status for entry in entries if entry.status)
    marked = "".join(f"; {status}: {count:,}" for status, count in marks.most_common())
    note(f"{'Checked' if check else 'Found'} {len(entries):,} terms{marked}. Saved {out}")
