"""A model's answers to a test dictionary, scored."""

import hashlib
import json
from dataclasses import replace
from importlib.metadata import version
from os import PathLike
from pathlib import Path

from rarelex.core import Dictionary, RarelexError, fold, warn
from rarelex.evaluation import DEPTH, NO_VECTOR, Bands, Evaluation, Record
from rarelex.jobs.inflections import with_inflections
from rarelex.jobs.inputs import (
    Location,
    Pairs,
    as_dictionary,
    as_translator,
    check_direction,
    fingerprint,
)
from rarelex.jobs.margins import retrieve, translations
from rarelex.language.keys import key_of, keyed_pairs
from rarelex.mapping.space import Space
from rarelex.report import check_report, write_report
from rarelex.translator import Translator

_LOW_COVERAGE = 0.05


def evaluate(
    model: Translator | Location,
    gold: Pairs,
    *,
    against: Translator | Location | None = None,
    report: Location | None = None,
    encoding: str | None = None,
    languages: tuple[str, str] | None = None,
) -> Evaluation:
    """Score a model on every distinct source word of `gold`, ignoring case.

    Any listed translation is right, and a word with no answer is wrong. `against` is a second model, to be
    compared with the first word by word. `report` names an HTML file to write.
    """
    if report is not None:
        check_report(Path(report))
    pairs, name = as_dictionary(gold, encoding, languages), name_of(gold, "the test pairs")
    if not pairs:
        raise RarelexError(f"Found no pairs in {name}, so there is nothing to score.")
    translator, rival = as_translator(model), None if against is None else as_translator(against)
    evaluation = score(translator, pairs)
    _guess_mistakes(evaluation, translator, pairs, name)
    if rival is not None:
        evaluation = replace(evaluation, against=_in_bands_of(evaluation, score(rival, pairs)))
    if report is not None:
        other = "" if against is None else f" against {name_of(against, 'another')}"
        write_report(evaluation, Path(report), f"{name_of(model, 'A model')}{other} on {name}")
    return evaluation


def score(translator: Translator, gold: Dictionary) -> Evaluation:
    """Bands, coverage and margins are those of the model's first pair of spaces."""
    gold = keyed_pairs(gold, translator.languages)
    space, words = translator.spaces[0], list(gold.answers)
    results, margins = translator.translate(words, DEPTH), _margins(space, gold)
    bands = Bands.of(len(space.source), space.source.counts)
    records = [
        Record(
            source=word,
            gold=gold.answers[word],
            answers=[key_of(answer.target, translator.languages[1]) for answer in results[word]],
            band=band,
            has_vector=word in translator.source,
            gold_attested=any(answer in translator.target for answer in gold.answers[word]),
            seen=word in translator.dictionary.answers,
            confidence=results[word][0].confidence if results[word] else None,
            margin=margins.get(word),
        )
        for word, band in zip(words, bands.name(translator.source.find(words)), strict=True)
    ]
    records = with_inflections(records, translator.languages[1])
    return Evaluation(records, [*bands.names, NO_VECTOR], _signature_of(translator, gold))


def _signature_of(translator: Translator, gold: Dictionary) -> str:
    """The model's digest covers its inputs, all its settings, and what reviews have taught it since."""
    tested = Dictionary.of(sorted((fold(source), fold(target)) for source, target in gold))
    settings, pairs = (
        translator.info["settings"],
        fingerprint(translator.dictionary, translator.review.rejected),
    )
    made_from = json.dumps([translator.info["signature"], settings, pairs], sort_keys=True)
    return signature(
        gold=fingerprint(tested),
        words=len(gold.answers),
        model=hashlib.sha256(made_from.encode()).hexdigest()[:8],
        **{name: settings[name] for name in ("preset", "mapping", "retrieval")},
    )


def signature(**facts: object) -> str:
    facts |= {"case": "ignored", "version": version("rarelex")}
    return "|".join(f"{name}:{value}" for name, value in facts.items())


def name_of(given: object, otherwise: str) -> str:
    """A file's name without its folders, which a report that gets passed around should not give away."""
    return Path(given).absolute().name if isinstance(given, str | PathLike) else otherwise


def _margins(space: Space, gold: Dictionary) -> dict[str, float]:
    source = space.source.vocabulary
    right = translations(gold.rows(source, space.target.vocabulary))
    _, margins = retrieve(space.search, space.source.vectors[list(right)], list(right.values()))
    return {source.keys[row]: margin for row, margin in zip(right, margins.tolist(), strict=True)}


def _in_bands_of(first: Evaluation, second: Evaluation) -> Evaluation:
    """Two models may rank the words differently, but are compared on the same bands."""
    records = [replace(b, band=a.band) for a, b in zip(first.records, second.records, strict=True)]
    return Evaluation(records, first.band_names, second.signature)


def _guess_mistakes(evaluation: Evaluation, translator: Translator, gold: Dictionary, name: str) -> None:
    records = evaluation.records
    if seen := sum(record.seen for record in records):
        warn(
            f"{seen:,} of the {len(records):,} words of {name} were in the model's seeds or dev pairs. "
            "They count in the total, and are also scored apart."
        )
    try:
        check_direction(gold, name, translator.source, translator.target)
    except RarelexError as swapped:
        warn(str(swapped))
        return
    sides = {
        "source": [record.source for record in records if not record.has_vector],
        "target": [record.gold[0] for record in records if not record.gold_attested],
    }
    for side, missing in sides.items():
        if (
            len(missing) > (1 - _LOW_COVERAGE) * len(records)
            and evaluation.scores.p_at_1.value < _LOW_COVERAGE
        ):
            warn(
                f"The model's {side} vocabulary lacks {len(missing):,} of the {len(records):,} {side} words "
                f"of {name} ({', '.join(missing[:3])}, ...). Is the file for this pair of languages?"
            )
