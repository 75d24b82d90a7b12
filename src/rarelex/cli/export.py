"""`rarelex export`"""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from rarelex.cli import options
from rarelex.cli.console import note


def export(
    model: options.Model,
    out: Annotated[Path, Option(metavar="DIR", help="The folder to write.")],
    into: Annotated[
        Literal["source", "target"] | None,
        Option(help="Leave this side's vectors as they are, and map the other side into them."),
    ] = None,
) -> None:
    """Write the aligned vectors, for other tools."""
    from rarelex.jobs.export import export as write_spaces

    write_spaces(model, out, into=into)
    mapping = ", matrix.npy, mapping.json" if into else ""
    note(f"Wrote source.vec, target.vec{mapping} and penalty.tsv to {out}")
