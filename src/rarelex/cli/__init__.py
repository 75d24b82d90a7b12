"""Arguments, progress and printing: the only code that prints or exits.

Commands import the pipeline when they run, so that none waits for another's libraries.
"""

import io
import sys
import warnings
from typing import Annotated

import typer

from rarelex.cli.console import note, show_progress
from rarelex.cli.demo import demo
from rarelex.cli.diagnose import diagnose
from rarelex.cli.evaluate import evaluate
from rarelex.cli.export import export
from rarelex.cli.fit import FitCommand, fit
from rarelex.cli.mine import mine
from rarelex.cli.review import review
from rarelex.cli.train import train
from rarelex.cli.translate import translate
from rarelex.data import RarelexError, RarelexWarning
from rarelex.data.messages import watcher

app = typer.Typer(
    add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None
)
app.command(cls=FitCommand)(fit)
for command in (translate, evaluate, mine, review, diagnose, train, export, demo):
    app.command()(command)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"rarelex {version('rarelex')}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Find translations for rare and specialist words, without parallel text."""


def main(arguments: list[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    watching = watcher.set(show_progress)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("default", RarelexWarning)
            warnings.showwarning = lambda message, *_, **__: note(f"Warning: {message}")
            app(arguments, prog_name="rarelex")
    except (RarelexError, OSError) as error:
        note(f"Error: {error}")
        sys.exit(2)
    except MemoryError:
        note("Error: out of memory. --max-words makes a job smaller.")
        sys.exit(2)
    finally:
        watcher.reset(watching)
