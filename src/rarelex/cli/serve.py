"""`rarelex serve`"""

import sys
from typing import Annotated

from typer import Option

from rarelex.cli import options
from rarelex.cli.console import note, show


def serve(
    model: options.Model,
    port: Annotated[
        int | None, Option(min=0, max=65535, metavar="N", help="[default: 8437, or else any that is free]")
    ] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the page's address.")] = False,
    top: Annotated[int, Option(min=1, metavar="N", help="List this many terms that await a verdict.")] = 500,
) -> None:
    """Review terms in the browser, with the evidence beside each."""
    from rarelex.web import server

    server.serve(model, port=port, top=top, browser=not no_browser, ready=_announce)


def _announce(address: str) -> None:
    show(address)
    sys.stdout.flush()
    note("Each verdict is saved as you give it. Press Ctrl-C to stop.")
