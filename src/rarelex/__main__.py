"""The `rarelex` command."""

import gc
import sys

_INTERRUPTED = 130


def run() -> None:
    """The imports are inside, so that Ctrl-C ends them quietly too."""
    # The jobs make millions of small objects and few cycles, so collect seldom.
    gc.set_threshold(100_000)
    try:
        from rarelex.cli import main

        main()
    except (KeyboardInterrupt, SystemExit) as stop:
        # Inside a command, Typer has turned the interrupt into this exit status.
        if isinstance(stop, SystemExit) and stop.code != _INTERRUPTED:
            raise
        print("Interrupted.", file=sys.stderr)
        sys.exit(_INTERRUPTED)


if __name__ == "__main__":
    run()
