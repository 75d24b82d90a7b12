"""The main job: vectors or texts, and pairs, in; a Translator out."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import partial
from importlib.metadata import version
from os import PathLike
from pathlib import Path

from rarelex.core import Dictionary, Embeddings, Lessons, RarelexError, warn
from rarelex.engine import running_on
from rarelex.formats.limits import check_memory
from rarelex.formats.outputs.atomic import check_writable
from rarelex.jobs.fitting.context import check_pairs, fit_context, in_both_texts, informed
from rarelex.jobs.fitting.ensemble import fit_ensemble
from rarelex.jobs.fitting.holdout import hold_out
from rarelex.jobs.fitting.learning import learn
from rarelex.jobs.fitting.materials import Materials
from rarelex.jobs.fitting.recipes import Recipe, recipe_for
from rarelex.jobs.fitting.spaces import Aligned, align_spaces
from rarelex.jobs.fitting.texts import Texts, discard_spaces, learn_texts
from rarelex.jobs.inputs import (
    Location,
    Pairs,
    Vectors,
    as_dictionary,
    as_embeddings,
    check_direction,
    check_language,
    check_usable,
    fingerprint,
)
from rarelex.translator import MANIFEST, Translator

_ENOUGH_LINKED = 100


def fit(
    source: Vectors,
    target: Vectors,
    *,
    seeds: Pairs | None = None,
    dev: Pairs | None = None,
    text: bool = False,
    spaces: Sequence[tuple[Vectors, Vectors]] = (),
    preset: str = "default",
    mapping: str | None = None,
    retrieval: str | None = None,
    self_learning: bool | None = None,
    edit: str | None = None,
    solver: str | None = None,
    max_words: int | None = None,
    keep_text: bool = True,
    out: Location | None = None,
    encoding: str | None = None,
    languages: tuple[str, str] | None = None,
    device: str = "cpu",
    scheduler: str | None = None,
    seed: int = 0,
) -> Translator:
    """Learn to translate. The arguments are the flags of `rarelex fit`.

    `source`, `target` and the members of `spaces` are paths, (words, array) pairs or gensim KeyedVectors;
    with `text`, `source` and `target` are text files or folders. `seeds` and `dev` are paths or pairs of
    words. With `out`, the model is saved there, and that place is checked before the work starts.
    """
    if seeds is None and self_learning is None:
        self_learning = True
    flags = {"mapping": mapping, "retrieval": retrieval, "edit": edit, "solver": solver}
    recipe = recipe_for(preset, self_learning=self_learning, **flags)
    if any(isinstance(pair, str | PathLike) or len(pair) != 2 for pair in spaces):
        raise RarelexError("`spaces` must be a list of pairs, each of the source's and the target's vectors.")
    if text and not (isinstance(source, str | PathLike) and isinstance(target, str | PathLike)):
        raise RarelexError("With `text`, the source and the target must each be one file or folder.")
    if out is not None:
        check_writable(out, marker=MANIFEST)
    given, tuning = (as_dictionary(pairs, encoding, languages) for pairs in (seeds, dev))
    trained = Path(f"{Path(out)}.spaces") if text and out is not None else None
    with running_on(device=device, scheduler=scheduler):
        raw = [(as_embeddings(s, max_words), as_embeddings(t, max_words)) for s, t in spaces]
        texts = None
        if text:
            check = partial(check_pairs, given, tuning, recipe)
            texts = learn_texts(source, target, recipe.kinds, keep=trained, encoding=encoding, check=check)
        first = texts.spaces if texts else [(source, target)]
        raw[:0] = [(as_embeddings(s, max_words), as_embeddings(t, max_words)) for s, t in first]
        _check(raw, None if seeds is None or (text and recipe.open_vocabulary) else given, tuning, out)
        translator = _fit(raw, texts, given, tuning, recipe, seed)
    translator.info["settings"] |= {"preset": preset, "max_words": max_words}
    if not keep_text:
        translator = translator.without_text()
    if out is not None:
        translator.save(out)
    if trained is not None:
        discard_spaces(trained)
    return translator


def _check(
    raw: Sequence[tuple[Embeddings, Embeddings]],
    seeds: Dictionary | None,
    dev: Dictionary,
    out: Location | None,
) -> None:
    for number, (source, target) in enumerate(raw):
        where = f", against pair {number + 1} of the spaces" if number else ""
        check_direction(dev, f"The dev pairs{where}", source.vocabulary, target.vocabulary)
        if seeds is not None:
            check_direction(seeds, f"The seeds{where}", source.vocabulary, target.vocabulary)
            check_usable(seeds, source.vocabulary, target.vocabulary)
    check_language(dev, [target.vocabulary for _, target in raw])
    size = sum(side.vectors.nbytes for pair in raw for side in pair)
    check_memory(2 * size, "Fitting the model")
    if out is not None:
        buckets = sum(side.subwords.buckets.nbytes for pair in raw for side in pair if side.subwords)
        check_writable(out, size + buckets, marker=MANIFEST)


def _fit(
    raw: Sequence[tuple[Embeddings, Embeddings]],
    texts: Texts | None,
    seeds: Dictionary,
    dev: Dictionary,
    recipe: Recipe,
    seed: int,
) -> Translator:
    lessons = Lessons(seeds, dev=dev.without(seeds.answers))
    if overlap := len(dev.answers) - len(lessons.dev.answers):
        warn(
            f"{overlap:,} of the {len(dev.answers):,} dev words are also seeds, so nothing is tuned on them."
        )
    has_choices = recipe.retrieval is None or len(raw) > 1 or recipe.edit == "with"
    if recipe.open_vocabulary or (has_choices and not lessons.dev):
        words = in_both_texts(seeds, texts) if texts else list(seeds.answers)
        lessons = hold_out(lessons, words, raw[0][0].vocabulary, seed)
    context = fit_context(texts, lessons) if texts and recipe.open_vocabulary else None
    known = informed(lessons, context)
    aligned = [align_spaces(source, target, known, recipe, seed) for source, target in raw]
    _report(aligned, len(lessons.taught), len(known.taught) - len(lessons.taught))
    spaces = tuple(each.space for each in aligned)
    lessons = replace(lessons, mined=next((each for each in aligned if each.space.worked), aligned[0]).mined)
    if recipe.open_vocabulary:
        materials = Materials.gather(spaces, lessons.mined, (context,) if context else ())
        proposers, ranker, calibration = learn(materials, known, seed)
    else:
        (proposers, ranker), calibration = fit_ensemble(spaces, lessons.unseen, recipe.edit), None
    info = {
        "version": version("rarelex"),
        "settings": asdict(recipe) | {"retrieval": aligned[0].facts["retrieval"], "seed": seed},
        "signature": fingerprint(*(side for pair in raw for side in pair), seeds, dev),
        "alignments": [each.facts for each in aligned],
        "calibration": calibration,
    }
    return Translator(spaces, proposers, ranker, seeds + dev, lessons, info, looks_up=recipe.open_vocabulary)


def _report(aligned: Sequence[Aligned], seeds: int, linked: int) -> None:
    """`linked` pairs came from matched sentences."""
    for each in aligned if linked else ():
        each.facts["start"] = "seeds and matched sentences" if seeds else "matched sentences"
    failed = [str(number) for number, each in enumerate(aligned, 1) if not each.space.worked]
    if failed and len(failed) < len(aligned):
        warn(f"The alignment FAILED for pair {' and '.join(failed)} of the {len(aligned)} pairs of spaces.")
    elif failed and linked >= _ENOUGH_LINKED:
        warn("The alignment FAILED. Trust only the translations whose origin is context.")
    elif failed:
        warn("The alignment FAILED. Do not trust this model. Give more seeds, or vectors from more text.")
