"""Arguments, progress and printing: the only code that prints or exits.

Commands import the pipeline when they run, so that none waits for another's libraries.
"""

import io
import sys
import warnings
from importlib import import_module
from typing import Annotated

import typer

from rarelex.cli.console import note, show_progress
from rarelex.cli.fit import FitCommand, fit
from rarelex.core import RarelexError, RarelexWarning
from rarelex.core.messages import watcher

_COMMANDS = "translate terms mine serve review termbase evaluate diagnose inspect train export demo"

app = typer.Typer(
    add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False, rich_markup_mode=None
)
app.command(cls=FitCommand)(fit)
for name in _COMMANDS.split():
    app.command()(getattr(import_module(f"rarelex.cli.{name}"), name))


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
