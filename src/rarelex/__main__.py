"""The `rarelex` command."""

import gc
import sys


def run() -> None:
    """The imports are inside, so that Ctrl-C ends them quietly too."""
    # The jobs make millions of small objects and few cycles, so collect seldom.
    gc.set_threshold(100_000)
    try:
        from rarelex.cli import main

        main()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    run()
