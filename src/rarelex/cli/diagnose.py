"""`rarelex diagnose`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from rarelex.cli import options


def diagnose(
    first: Annotated[Path, Argument(metavar="A", help="A vector file, most frequent word first.")],
    second: Annotated[
        Path, Argument(metavar="B", help="Another of that language or, with --gold, of a second.")
    ],
    gold: Annotated[
        Path | None, Option(metavar="FILE", help="A large dictionary from A's language to B's.")
    ] = None,
    report: Annotated[
        Path | None, Option(metavar="FILE.html", help="Write a page with charts and errors.")
    ] = None,
    json: Annotated[bool, Option("--json", help="Print every figure as JSON.")] = False,
    max_words: options.MaxWords = None,
    encoding: options.Encoding = None,
    languages: options.Languages = None,
    device: options.Device = "cpu",
    scheduler: options.Scheduler = None,
    seed: options.Seed = 0,
) -> None:
    """Compare two vector spaces by word frequency."""
    from rarelex.cli.scores import print_diagnosis, print_json
    from rarelex.jobs.diagnose import diagnose

    diagnosis = diagnose(
        first,
        second,
        gold=gold,
        report=report,
        max_words=max_words,
        encoding=encoding,
        languages=languages,
        device=device,
        scheduler=scheduler,
        seed=seed,
    )
    (print_json if json else print_diagnosis)(diagnosis)
