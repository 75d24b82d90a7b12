"""The `rarelex` command."""

import sys


def run() -> None:
    """The imports are inside, so that Ctrl-C ends them quietly too."""
    try:
        from rarelex.cli import main

        main()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    run()
