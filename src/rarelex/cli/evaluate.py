"""`rarelex evaluate`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from rarelex.cli import options


def evaluate(
    model: options.Model,
    gold: Annotated[
        Path, Argument(metavar="GOLD", help="A dictionary of test words and right translations.")
    ],
    against: Annotated[
        Path | None, Option(metavar="MODEL", help="Compare with this model, word by word.")
    ] = None,
    json: Annotated[
        bool, Option("--json", help="Print every figure, and each word's record, as JSON.")
    ] = False,
    report: Annotated[
        Path | None, Option(metavar="FILE.html", help="Write a page with charts and errors.")
    ] = None,
    encoding: options.Encoding = None,
    languages: options.Languages = None,
    device: options.Device = "cpu",
) -> None:
    """Score a model on a test dictionary."""
    from rarelex.cli.scores import print_evaluation, print_json
    from rarelex.engine import running_on
    from rarelex.jobs.evaluate import evaluate

    with running_on(device=device):
        evaluation = evaluate(
            model, gold, against=against, report=report, encoding=encoding, languages=languages
        )
    (print_json if json else print_evaluation)(evaluation)
