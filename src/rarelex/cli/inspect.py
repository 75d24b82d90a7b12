"""`rarelex inspect`"""

import json
import warnings
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from rarelex.cli import options
from rarelex.cli.console import note, output, show

if TYPE_CHECKING:
    from rarelex.jobs.inspection import Inspection

_FIRST = 10
_WIDEST = 200


def inspect(
    path: Annotated[
        Path,
        Argument(metavar="PATH", help="A dictionary, vectors, texts, a bilingual file, a sheet or a model."),
    ],
    languages: options.Languages = None,
    columns: options.Columns = None,
    form: Annotated[
        Literal["table", "tsv", "json"], Option("--format", help="tsv has every pair of a dictionary.")
    ] = "table",
    kind: Annotated[
        Literal["dictionary", "words", "vectors", "text"] | None,
        Option(help="What the file holds, if it is taken for something else."),
    ] = None,
    encoding: options.Encoding = None,
    max_words: options.MaxWords = None,
) -> None:
    """Show how an input is read, or verify a model."""
    from rarelex.jobs.inspect import inspect

    with warnings.catch_warnings(record=True) as warned:
        found = inspect(
            path, kind=kind, languages=languages, columns=columns, encoding=encoding, max_words=max_words
        )
    for message in (str(warning.message) for warning in warned):
        if not any(str(remark) in message for remark in found.remarks):  # Those are shown below.
            note(f"Warning: {message}")
    if form == "table":
        _print_table(found)
    elif form == "json":
        show(json.dumps(found.to_dict(_FIRST), ensure_ascii=False, indent=1))
    else:
        for row in (found.heading, *found.rows):
            show("\t".join(" ".join(cell.split()) for cell in row))
        note(found.line)


def _print_table(found: "Inspection") -> None:
    from rich.table import Table

    facts = Table.grid(padding=(0, 2))
    facts.add_column(style="bold", no_wrap=True)
    facts.add_column(overflow="fold")
    facts.add_row("Path", found.name)
    facts.add_row("Kind", found.kind)
    facts.add_row("Languages" if len(found.languages) > 1 else "Language", found.direction or "unknown")
    if found.columns:
        uses = sorted(
            {use: None for _, use in found.columns}, key=lambda use: use not in ("source", "target")
        )
        named = (f"{use}: {', '.join(name for name, own in found.columns if own == use)}" for use in uses)
        facts.add_row("Columns", "\n".join(named))
    for name, count in found.counts.items():
        facts.add_row(name.capitalize(), f"{count:,}")
    if found.remarks:
        facts.add_row("Left out or changed", "\n".join(map(str, found.remarks)))
    output().print(facts)
    if found.rows:
        entries = Table(*map(str.capitalize, found.heading), box=None, pad_edge=False)
        for row in found.rows[:_FIRST]:
            entries.add_row(*(cell if len(cell) <= _WIDEST else cell[:_WIDEST] + "…" for cell in row))
        output().print()
        output().print(entries)
