"""`rarelex terms`"""

import json
import sys
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from rarelex.cli import options
from rarelex.cli.console import note, output, show
from rarelex.core import RarelexError

if TYPE_CHECKING:
    from rarelex.terms.listing import Term

Stop = Annotated[Path | None, Option(metavar="FILE", help="Terms to leave out, one a line, in any form.")]
SecondOpinion = Annotated[
    str | None,
    Option(metavar="NAME|FOLDER", help="Also pick the terms by their meaning (needs the encoder extra)."),
]
_BY_EXTENSION = {".json": "json", ".tsv": "tsv", ".txt": "tsv", "": "tsv"}


def terms(
    text: Annotated[Path, Argument(metavar="TEXT", help="A document, or a folder of them.")],
    top: Annotated[int, Option(metavar="N", help="At most this many terms.")] = 500,
    form: Annotated[
        Literal["table", "tsv", "json"] | None,
        Option("--format", help="[default: table on a terminal, else tsv]"),
    ] = None,
    out: Annotated[Path | None, Option(metavar="FILE", help="Write to this .tsv or .json file.")] = None,
    language: Annotated[str | None, Option(metavar="CODE", help="[default: recognised]")] = None,
    stop: Stop = None,
    encoder: SecondOpinion = None,
    encoding: options.Encoding = None,
) -> None:
    """List the terms of a text, most important first."""
    from rarelex.formats.outputs.atomic import check_writable, write_file
    from rarelex.jobs.terms import find_terms

    if out is None:
        chosen: str = form or ("table" if sys.stdout.isatty() else "tsv")
    else:
        if not (chosen := form or _BY_EXTENSION.get(out.suffix.lower(), "")):
            raise RarelexError(f"{out}: terms are written as .tsv or .json. For a sheet, use `rarelex mine`.")
        check_writable(out)
    found = find_terms(text, top=top, language=language, stop=stop, encoder=encoder, encoding=encoding)
    rendered = {"table": _table, "tsv": _tsv, "json": _json}[chosen](found)
    if out is None:
        show(rendered)
    else:
        write_file(out, f"{rendered}\n".encode())
        note(f"Found {len(found):,} terms. Saved {out}")


def _table(found: Sequence["Term"]) -> str:
    from rich.table import Table

    table = Table("Term", "Count", "Score", "Other forms", box=None, pad_edge=False, header_style=None)
    table.columns[1].justify = table.columns[2].justify = "right"
    for term in found:
        table.add_row(term.term, f"{term.count:,}", f"{term.score:.3f}", "; ".join(term.forms))
    with output().capture() as captured:
        output().print(table)
    return "\n".join(line.rstrip() for line in captured.get().splitlines())


def _tsv(found: Sequence["Term"]) -> str:
    rows = (f"{term.term}\t{term.count}\t{term.score:.4f}\t{'; '.join(term.forms)}" for term in found)
    return "\n".join(["term\tcount\tscore\tforms", *rows])


def _json(found: Sequence["Term"]) -> str:
    rows = [asdict(term) | {"score": round(term.score, 4)} for term in found]
    return json.dumps(rows, ensure_ascii=False, indent=1)
