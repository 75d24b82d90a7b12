"""`rarelex fit`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option
from typer.core import TyperCommand

from rarelex.cli import options
from rarelex.cli.console import note
from rarelex.core import RarelexError

if TYPE_CHECKING:
    from rarelex.translator import Translator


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
    source: Annotated[Path, Argument(metavar="SOURCE", help="The source language's vectors.")],
    out: Annotated[Path, Option(metavar="MODEL", help="The model folder to write.")],
    target: Annotated[
        Path | None, Argument(metavar="[TARGET]", help="The target language's vectors.")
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
        str | None, Option(metavar="NAME", help="exact or fast. [default: fast for large vocabularies]")
    ] = None,
    max_words: options.MaxWords = None,
    keep_text: Annotated[bool, Option(help="With --text, save the sentences in the model.")] = True,
    encoding: options.Encoding = None,
    languages: options.Languages = None,
    device: options.Device = "cpu",
    scheduler: options.Scheduler = None,
    seed: options.Seed = 0,
) -> None:
    """Learn to translate from vectors or from text."""
    from rarelex.jobs.fit import fit as fit_model

    translator = fit_model(
        source,
        target,
        seeds=seeds,
        dev=dev,
        text=text,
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
        device=device,
        scheduler=scheduler,
        seed=seed,
    )
    note(summary(translator))
    note(f"Saved {out}")


def summary(translator: "Translator") -> str:
    from rarelex.jobs.fitting.verdict import verdict

    lines = [f"{len(translator.source):,} source and {len(translator.target):,} target words."]
    for number, facts in enumerate(translator.info["alignments"], 1):
        if len(translator.spaces) > 1:
            lines.append(f"Pair {number} of the spaces:")
        method = f"{translator.info['settings']['mapping']} mapping, {facts['retrieval']} retrieval"
        lines += [f"Started from {facts['start']} ({facts['pairs']:,} pairs); {method}.", verdict(facts)]
    if calibration := translator.info["calibration"]:
        lines.append(
            f"Confidence is calibrated on {calibration['words']:,} words from the {calibration['on']}, "
            f"of which {calibration['p_at_1']:.0%} came out right."
        )
    if translator.texts and len(translator.texts.source):
        lines.append("The model holds the sentences of both texts. --no-keep-text saves it without them.")
    return "\n".join(lines)
