"""`rarelex translate`"""

import json
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from rarelex.cli import options
from rarelex.cli.console import output
from rarelex.core import RarelexError, Translation, warn

COLUMNS = ("source", "rank", "target", "score", "confidence", "origin", "attested")
Results = Mapping[str, Sequence[Translation]]


def translate(
    model: options.Model,
    word: Annotated[list[str] | None, Argument(metavar="WORD", help="Words or quoted terms.")] = None,
    words: Annotated[
        Path | None, Option(metavar="FILE", help="A file with a word or term on each line.")
    ] = None,
    k: Annotated[int, Option("-k", min=1, metavar="N", help="Translations for each word.")] = 5,
    form: Annotated[
        Literal["table", "tsv", "json"] | None,
        Option("--format", help="[default: table on a terminal, else tsv]"),
    ] = None,
    min_confidence: options.MinConfidence = 0.0,
    attested_only: Annotated[
        bool, Option("--attested-only", help="Leave out words that the target vocabulary lacks.")
    ] = False,
    explain: Annotated[bool, Option("--explain", help="Show what each kind of evidence added.")] = False,
    encoding: options.Encoding = None,
    device: options.Device = "cpu",
) -> None:
    """Translate words with a model."""
    from rarelex.jobs.translate import translate

    asked = list(word or ())
    if len(asked) == 1 and asked[0].endswith((".txt", ".csv", ".tsv", ".xlsx")):
        warn(f"{asked[0]} is taken as a word. To translate a file's lines, give it with --words.")
    if words is not None:
        from rarelex.formats.terms.words import read_words

        asked += read_words(words, encoding=encoding)
    if not asked:
        raise RarelexError("No words to translate. Name them after the model, or in a file with --words.")
    results = translate(
        model, asked, device, k=k, min_confidence=min_confidence, attested_only=attested_only, explain=explain
    )
    printers = {"table": print_table, "tsv": _print_tsv, "json": _print_json}
    printers[form or ("table" if sys.stdout.isatty() else "tsv")](results, explain)
    if missing := [name for name, answers in results.items() if not answers]:
        shown = ", ".join(repr(name[:40]) for name in missing[:5]) + (", ..." if len(missing) > 5 else "")
        left = " passes the filters" if min_confidence or attested_only else ""
        warn(f"No translation{left} for {len(missing):,} of {len(results):,} words: {shown}")


def print_table(results: Results, explain: bool = False) -> None:
    from rich.table import Table

    table = Table("Source", "Translation", "Score", "Confidence", "Origin", box=None, pad_edge=False)
    table.columns[2].justify = table.columns[3].justify = "right"
    if explain:
        table.add_column("Evidence")
    for answer in _flat(results):
        table.add_row(
            answer.source if answer.rank == 1 else "",
            answer.target + ("" if answer.attested else " *"),
            f"{answer.score:.2f}",
            "" if answer.confidence is None else f"{answer.confidence:.0%}",
            answer.origin,
            *([_evidence(answer, 3)] if explain else []),
            style="bold" if answer.rank == 1 else None,
        )
    output().print(table)
    if not all(answer.attested for answer in _flat(results)):
        output().print("* not in the target vocabulary")


def _print_tsv(results: Results, explain: bool) -> None:
    print(*COLUMNS, *(["evidence"] if explain else []), sep="\t")
    for answer in _flat(results):
        confidence = "" if answer.confidence is None else f"{answer.confidence:.4f}"
        cells = [
            answer.source,
            str(answer.rank),
            answer.target,
            f"{answer.score:.4f}",
            confidence,
            answer.origin,
        ]
        cells += [str(answer.attested).lower(), *([_evidence(answer)] if explain else [])]
        # Plain TSV has no quoting, and a few vector files have tabs inside words.
        print("\t".join(" ".join(cell.split()) for cell in cells))


def _print_json(results: Results, explain: bool) -> None:
    rows = [
        {name: value for name, value in asdict(answer).items() if name in COLUMNS}
        | ({"evidence": dict(answer.reasons)} if explain else {})
        for answer in _flat(results)
    ]
    print(json.dumps(rows, ensure_ascii=False, indent=1))


def _flat(results: Results) -> Iterable[Translation]:
    return (answer for answers in results.values() for answer in answers)


def _evidence(answer: Translation, most: int | None = None) -> str:
    strongest = sorted(answer.reasons, key=lambda reason: -abs(reason[1]))[:most]
    return ", ".join(f"{name} {value:+.2f}" for name, value in strongest if abs(value) >= 0.005)
