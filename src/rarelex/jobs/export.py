"""The aligned vectors, for other tools. docs/export.md describes the files."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Literal

import numpy as np

from rarelex.core import Embeddings, Floats, RarelexError, Transform, unit
from rarelex.formats.outputs.atomic import atomic_folder
from rarelex.formats.vectors.files import write_vectors
from rarelex.jobs.inputs import Location, as_translator
from rarelex.mapping import anchoring
from rarelex.mapping.space import Space
from rarelex.retrieval import fit_penalty
from rarelex.translator import Translator

_OWN = r"(source|target)\d*\.(vec|bin)|penalty\d*\.tsv|matrix\d*\.npy|mapping\d*\.json"


def export(
    model: Translator | Location, out: Location, *, into: Literal["source", "target"] | None = None
) -> None:
    """Write source.vec and target.vec, and source2.vec and so on for further spaces.

    With `into`, that side's vectors stay as they were given, and the other side is mapped into their space.
    """
    if into not in (None, "source", "target"):
        raise RarelexError(f"Cannot export into {into!r}. Expected source or target.")
    translator = as_translator(model)
    with atomic_folder(out, marker="penalty.tsv", own=_OWN) as folder:
        for number, space in enumerate(translator.spaces, 1):
            suffix = str(number) if number > 1 else ""
            if into is None:
                source, target = (replace(side, subwords=None) for side in (space.source, space.target))
                penalty = space.search.penalty
            else:
                source, target, transform = _anchored(space, into)
                penalty = fit_penalty(
                    space.facts["retrieval"], unit(source.vectors), unit(target.vectors)
                ).values
                _write_mapping(transform, into, folder, suffix)
            for name, side in (("source", source), ("target", target)):
                for extension in ("vec", "bin") if side.subwords else ("vec",):
                    write_vectors(side, folder / f"{name}{suffix}.{extension}")
            _write_penalty(target, penalty, folder / f"penalty{suffix}.tsv")


def _anchored(space: Space, into: str) -> tuple[Embeddings, Embeddings, Transform]:
    if space.source_raw is None or space.target_raw is None:
        raise RarelexError(
            "This model comes from a release that kept only the mapped vectors, so neither side can be "
            "written as it was. Fit it again, or export it without --into."
        )
    source = replace(space.source, vectors=space.source_raw)
    target = replace(space.target, vectors=space.target_raw)
    if into == "source":
        transform = anchoring.into(space.source_map, space.target_map)
        return source, anchoring.mapped(target, transform), transform
    transform = anchoring.into(space.target_map, space.source_map)
    return anchoring.mapped(source, transform), target, transform


def _write_mapping(transform: Transform, into: str, folder: Path, suffix: str) -> None:
    np.save(folder / f"matrix{suffix}.npy", transform.matrix)
    described = {
        "maps": "target" if into == "source" else "source",
        "into": into,
        "before": [] if transform.centre is None else ["unit length", "subtract centre", "unit length"],
        "after": ["unit length"] if transform.intercept is None else ["add intercept", "unit length"],
        "centre": None if transform.centre is None else transform.centre.tolist(),
        "intercept": None if transform.intercept is None else transform.intercept.tolist(),
    }
    (folder / f"mapping{suffix}.json").write_text(json.dumps(described) + "\n", encoding="utf-8")


def _write_penalty(target: Embeddings, penalty: Floats, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        rows = zip(target.vocabulary.words, penalty.tolist(), strict=True)
        file.writelines(f"{word}\t{value:.6f}\n" for word, value in rows)
