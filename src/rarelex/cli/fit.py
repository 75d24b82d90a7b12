"""`rarelex fit`"""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option
from typer.core import TyperCommand

from rarelex.cli import options
from rarelex.cli.console import note
from rarelex.core import RarelexError


class FitCommand(TyperCommand):
    """Typer has no option that is both repeated and a pair, so `--space A B` is read as two options."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        for at in reversed(range(len(args))):
            if args[at] == "--space":
                if len(args) < at + 3 or args[at + 2].startswith("--"):
                    raise RarelexError("--space takes two files: the source's vectors and the target's.")
                args = [*args[: at + 2], "--space", *args[at + 2 :]]
        return super().parse_args(ctx, args)


def fit(
    source: Annotated[Path, Argument(metavar="SOURCE", help="The source language's vectors, or its text.")],
    out: Annotated[Path, Option(metavar="MODEL", help="The model folder to write.")],
    target: Annotated[
        Path | None, Argument(metavar="TARGET", help="The target language's vectors, or its text.")
    ] = None,
    seeds: Annotated[Path | None, Option(metavar="FILE", help="Pairs to learn from.")] = None,
    dev: Annotated[
        Path | None, Option(metavar="FILE", help="Pairs like the words you will ask, to tune on.")
    ] = None,
    text: Annotated[
        bool,
        Option(
            "--text", help="SOURCE and TARGET are documents or folders. A TMX, XLIFF or PO needs no TARGET."
        ),
    ] = False,
    encoder: Annotated[
        str | None,
        Option(
            metavar="NAME|FOLDER",
            help="With --text, a pretrained encoder's name or folder, e.g. sentence-transformers/LaBSE.",
        ),
    ] = None,
    suggestions: Annotated[
        Path | None, Option(metavar="FILE", help="Pairs from elsewhere, to be confirmed or refuted.")
    ] = None,
    space: Annotated[
        list[Path] | None,
        Option(metavar="SOURCE TARGET", help="A further pair of vector files. May be repeated."),
    ] = None,
    preset: Annotated[
        str, Option(metavar="NAME", help="default, procrustes, huang2020 or braune2018.")
    ] = "default",
    mapping: Annotated[
        str | None,
        Option(
            metavar="NAME",
            help="lstsq, ridge, procrustes, whitened, max-margin, hinge, rcsls or contrastive.",
        ),
    ] = None,
    retrieval: Annotated[str | None, Option(metavar="NAME", help="nn, csls, isf or hnn.")] = None,
    self_learning: Annotated[
        bool | None, Option(help="Refit the mapping on the pairs that it finds.")
    ] = None,
    edit: Annotated[
        str | None,
        Option(metavar="USE", help="Edit similarity in the papers' presets: with, without or only."),
    ] = None,
    solver: Annotated[
        str | None, Option(metavar="NAME", help="exact, fast, or auto, which is fast for large vocabularies.")
    ] = None,
    max_words: options.MaxWords = None,
    keep_text: Annotated[bool, Option(help="With --text, save the sentences in the model.")] = True,
    encoding: options.Encoding = None,
    languages: options.Languages = None,
    columns: options.Columns = None,
    device: options.Device = "cpu",
    scheduler: options.Scheduler = None,
    seed: options.Seed = 0,
) -> None:
    """Learn to translate from vectors or from text."""
    from rarelex.jobs.fit import fit as fit_model
    from rarelex.jobs.fitting.summary import summary
    from rarelex.jobs.inspection import announcing

    with announcing(note):
        translator = fit_model(
            source,
            target,
            seeds=seeds,
            dev=dev,
            text=text,
            encoder=encoder,
            suggestions=suggestions,
            spaces=list(zip(space[::2], space[1::2], strict=False)) if space else (),
            preset=preset,
            mapping=mapping,
            retrieval=retrieval,
            self_learning=self_learning,
            edit=edit,
            solver=solver,
            max_words=max_words,
            keep_text=keep_text,
            out=out,
            encoding=encoding,
            languages=languages,
            columns=columns,
            device=device,
            scheduler=scheduler,
            seed=seed,
        )
    note(summary(translator))
    note(f"Saved {out}")
