"""`rarelex train`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from rarelex.cli import options
from rarelex.cli.console import note


def train(
    text: Annotated[Path, Argument(metavar="TEXT", help="A text file, or a folder of them.")],
    out: Annotated[
        Path, Option(metavar="VECTORS", help="The file to write. Only .bin keeps counts and subwords.")
    ],
    kind: Annotated[
        str,
        Option(metavar="NAME", help="fasttext-skipgram, fasttext-cbow, word2vec-skipgram or word2vec-cbow."),
    ] = "fasttext-skipgram",
    dimension: Annotated[int, Option(metavar="N", help="Numbers in a vector.")] = 100,
    epochs: Annotated[
        int | None, Option(metavar="N", help="Passes over the text. [default: more for less text]")
    ] = None,
    encoding: options.Encoding = None,
) -> None:
    """Train word vectors on one language's text."""
    from rarelex.jobs.train import train

    train(text, out, kind=kind, dimension=dimension, epochs=epochs, encoding=encoding)
    note(f"Saved {out}")
