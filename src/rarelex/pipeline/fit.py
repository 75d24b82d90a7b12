"""The main job: vectors and pairs in, a Translator out."""

from collections.abc import Sequence
from dataclasses import asdict

from rarelex.engine import running_on
from rarelex.mapping import align
from rarelex.model import Translator
from rarelex.pipeline.ensemble import fit_ensemble
from rarelex.pipeline.inputs import (
    Pairs,
    Vectors,
    as_dictionary,
    as_embeddings,
    check_direction,
    check_usable,
    fingerprint,
)
from rarelex.pipeline.recipes import recipe_for
from rarelex.pipeline.spaces import shared_space


def fit(
    source: Vectors,
    target: Vectors,
    *,
    seeds: Pairs | None = None,
    dev: Pairs | None = None,
    spaces: Sequence[tuple[Vectors, Vectors]] = (),
    preset: str = "default",
    mapping: str | None = None,
    retrieval: str | None = None,
    self_learning: bool | None = None,
    edit: str | None = None,
    solver: str | None = None,
    max_words: int | None = None,
    encoding: str | None = None,
    languages: tuple[str, str] | None = None,
    device: str = "cpu",
    scheduler: str | None = None,
    seed: int = 0,
) -> Translator:
    recipe = recipe_for(
        preset, mapping=mapping, retrieval=retrieval, self_learning=self_learning, edit=edit, solver=solver
    )
    taught, held_out = as_dictionary(seeds, encoding, languages), as_dictionary(dev, encoding, languages)
    with running_on(device=device, scheduler=scheduler):
        raw = [
            (as_embeddings(s, max_words), as_embeddings(t, max_words)) for s, t in [(source, target), *spaces]
        ]
        fitted = []
        for left, right in raw:
            check_direction(taught, "The seeds", left.vocabulary, right.vocabulary)
            check_usable(taught, left.vocabulary, right.vocabulary)
            rows = taught.rows(left.vocabulary, right.vocabulary)
            alignment = align(
                left, right, rows, recipe.mapping, self_learning=recipe.self_learning, seed=seed
            )
            fitted.append(
                shared_space(left, right, alignment, held_out, recipe.retrieval, recipe.solver, seed)[0]
            )
        proposers, ranker = fit_ensemble(fitted, held_out, recipe.edit)
    info = {
        "settings": {"preset": preset, **asdict(recipe)},
        "signature": fingerprint(*raw[0], taught, held_out),
        "calibration": None,
    }
    return Translator(tuple(fitted), proposers, ranker, taught + held_out, info)
