"""What `fit` is asked to read."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from rarelex.core import RarelexError
from rarelex.formats.terms.columns import Columns
from rarelex.jobs.inputs import Location, Pairs, Vectors


@dataclass(frozen=True)
class Request:
    """The arguments of `fit` that say what to read, and where the model goes."""

    source: Vectors
    target: Vectors | None
    text: bool
    spaces: Sequence[tuple[Vectors, Vectors]]
    seeds: Pairs | None
    dev: Pairs | None
    suggestions: Pairs | None
    encoding: str | None
    languages: tuple[str, str] | None
    columns: Columns | None
    encoder: Location | None
    device: str
    out: Location | None

    def __post_init__(self) -> None:
        if any(isinstance(pair, str | PathLike) or len(pair) != 2 for pair in self.spaces):
            raise RarelexError(
                "`spaces` must be a list of pairs, each of the source's and the target's vectors."
            )
        if self.target is None and not self.text:
            raise RarelexError(
                "The target's vectors are missing. Give two vector files, two texts with --text, "
                "or one bilingual file, such as a TMX, with --text."
            )
        sides = [self.source] if self.target is None else [self.source, self.target]
        if self.text and not all(isinstance(side, str | PathLike) for side in sides):
            raise RarelexError("With `text`, the source and the target must each be one file or folder.")
        if self.encoder is not None and not self.text:
            raise RarelexError("--encoder needs --text: it chooses among the terms of the target text.")

    @property
    def checkpoints(self) -> Path | None:
        """Where an interrupted fit leaves the vectors that it need not train again."""
        return Path(f"{Path(self.out)}.spaces") if self.text and self.out is not None else None
