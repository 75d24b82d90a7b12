"""`rarelex demo`"""

from pathlib import Path
from shutil import copytree
from typing import Annotated

from typer import Option

from rarelex.cli.console import output
from rarelex.core import RarelexError

SAMPLE = Path(__file__).parent.parent / "sample"
_SHOWN = 14


def demo(
    out: Annotated[
        Path | None,
        Option(metavar="DIR", help="Also copy the sample's files to this new folder."),
    ] = None,
) -> None:
    """Run the whole job on a bundled sample, offline."""
    from rarelex.cli.fit import summary
    from rarelex.cli.scores import print_scores
    from rarelex.cli.translate import print_table
    from rarelex.formats.terms.dictionaries import read_dictionary
    from rarelex.jobs.evaluate import evaluate
    from rarelex.jobs.fit import fit

    if out is not None:
        if out.exists():
            raise RarelexError(f"{out} exists already. Name a new folder, or leave out --out.")
        copytree(SAMPLE, out)
    show = output().print
    show("Fitting English to German on a cut of real vectors, with model-labelled pairs", style="bold")
    translator = fit(
        SAMPLE / "en.bin.xz", SAMPLE / "de.bin.xz", seeds=SAMPLE / "seeds.tsv", dev=SAMPLE / "dev.tsv"
    )
    show(summary(translator), soft_wrap=True)
    gold = read_dictionary(SAMPLE / "test.tsv")
    words = sorted(gold.answers, key=lambda word: translator.source.rows.get(word, len(translator.source)))
    show("\nTest words at even steps from frequent to rare; the last have no vector", style="bold")
    print_table(translator.translate(words[:: -(len(words) // _SHOWN)][::-1], k=1))
    show("\nAccuracy on all the test words, by frequency", style="bold")
    print_scores(evaluate(translator, gold))
