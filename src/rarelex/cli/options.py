"""Arguments that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Model = Annotated[Path, Argument(metavar="MODEL", help="A model folder, from `rarelex fit`.")]
Encoding = Annotated[
    str | None, Option(metavar="NAME", help="Of text files that are not Unicode, e.g. cp1252.")
]
Languages = Annotated[
    tuple[str, str] | None,
    Option(metavar="SOURCE TARGET", help="Language codes, e.g. en de. [default: recognised]"),
]
MaxWords = Annotated[
    int | None, Option(min=1, metavar="N", help="Keep only the N most frequent words a side.")
]
Device = Annotated[str, Option(metavar="NAME", help="cpu, or cuda for a GPU (needs the gpu extra).")]
Scheduler = Annotated[
    str | None,
    Option(metavar="ADDRESS", help="Run exact passes on this Dask cluster (needs the cluster extra)."),
]
Seed = Annotated[int, Option(min=0, metavar="N", help="The random seed. For a dictionary, see --seeds.")]
MinConfidence = Annotated[float, Option(min=0, max=1, metavar="P", help="Leave out what is less sure.")]
Format = Annotated[
    str | None,
    Option(
        "--format",
        metavar="NAME",
        help="xlsx, csv, tsv, tbx, deepl, google, amazon or omegat. [default: by the extension]",
    ),
]
Columns = Annotated[
    tuple[str, str] | None,
    Option(metavar="SOURCE TARGET", help="A dictionary's two term columns, by header or by number from 1."),
]
