"""`rarelex demo`"""

import warnings
from pathlib import Path
from shutil import copytree
from tempfile import mkdtemp
from typing import Annotated

from typer import Option

from rarelex.cli.console import output
from rarelex.core import RarelexError, RarelexWarning

SAMPLE = Path(__file__).parent.parent / "sample"
_WORDS, _TERMS = 14, 8


def demo(
    out: Annotated[
        Path | None,
        Option(metavar="DIR", help="Leave the sample's files, and the model to review, in this new folder."),
    ] = None,
) -> None:
    """Run the whole job on a bundled sample, offline."""
    if out is not None:
        if out.exists():
            raise RarelexError(f"{out} exists already. Name a new folder, or leave out --out.")
        copytree(SAMPLE, out)
    _from_vectors()
    model = (out or Path(mkdtemp(prefix="rarelex-demo-"))) / "bicycle"
    _from_text(model)
    _heading("\nTo review these terms in your browser, with the sentences beside them, run")
    output().print(
        f'rarelex serve "{model}"' if " " in str(model) else f"rarelex serve {model}", soft_wrap=True
    )


def _from_vectors() -> None:
    from rarelex.cli.scores import print_scores
    from rarelex.cli.translate import print_table
    from rarelex.formats.terms.dictionaries import read_dictionary
    from rarelex.jobs.evaluate import evaluate
    from rarelex.jobs.fit import fit
    from rarelex.jobs.fitting.summary import summary

    _heading("Fitting English to German on a cut of real vectors, with model-labelled pairs")
    translator = fit(
        SAMPLE / "en.bin.xz", SAMPLE / "de.bin.xz", seeds=SAMPLE / "seeds.tsv", dev=SAMPLE / "dev.tsv"
    )
    output().print(summary(translator), soft_wrap=True)
    gold = read_dictionary(SAMPLE / "test.tsv")
    words = sorted(gold.answers, key=lambda word: translator.source.rows.get(word, len(translator.source)))
    _heading("\nTest words at even steps from frequent to rare; the last have no vector")
    print_table(translator.translate(words[:: -(len(words) // _WORDS)][::-1], k=1))
    _heading("\nAccuracy on all the test words, by frequency")
    print_scores(evaluate(translator, gold))


def _from_text(model: Path) -> None:
    from rarelex.cli.translate import print_table
    from rarelex.jobs.fit import fit
    from rarelex.jobs.mine import mine

    manual = SAMPLE / "manual"
    _heading("\nFitting on a short bicycle manual and its translation, and picking its terms")
    output().print("It is too short for word vectors, so the answers come from its matched sentences.")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RarelexWarning)  # They say the same.
        translator = fit(manual / "en", manual / "de", text=True, seeds=manual / "seeds.tsv", out=model)
        terms = [entry.term for entry in mine(translator, top=_TERMS)]
    print_table(translator.translate(terms, k=1))


def _heading(text: str) -> None:
    output().print(text, style="bold", soft_wrap=True)
