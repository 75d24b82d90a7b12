"""`rarelex export`"""

from pathlib import Path
from typing import Annotated

from typer import Option

from rarelex.cli import options
from rarelex.cli.console import note


def export(
    model: options.Model, out: Annotated[Path, Option(metavar="DIR", help="The folder to write.")]
) -> None:
    """Write the aligned vectors, for other tools."""
    from rarelex.jobs.export import export as write_spaces

    write_spaces(model, out)
    note(f"Wrote source.vec, target.vec and penalty.tsv to {out}")
