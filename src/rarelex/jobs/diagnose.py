"""Why rare words fail: the experiments of Huang et al. 2020 on the user's own vectors."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from rarelex.core import Dictionary, Embeddings, Ints, RarelexError, Vocabulary, progress, warn
from rarelex.engine import running_on
from rarelex.evaluation import BASELINE, CSLS, HINGE, HUBLESS, Diagnosis, Evaluation, Record, Split, split
from rarelex.jobs.evaluate import name_of, signature
from rarelex.jobs.inflections import with_inflections
from rarelex.jobs.inputs import (
    Location,
    Pairs,
    Vectors,
    as_dictionary,
    as_embeddings,
    check_direction,
    fingerprint,
)
from rarelex.jobs.margins import retrieve, translations
from rarelex.language import Language
from rarelex.language.vocabularies import language_of
from rarelex.mapping import align
from rarelex.report import check_report, write_report
from rarelex.retrieval import fit_search, solver_for

_FEWEST_WORDS = 50
# The paper's vocabularies: the shared one of a single language, and each of two languages'.
_SHARED_WORDS, _BILINGUAL_WORDS = 500_000, 200_000
_METHODS = {
    BASELINE: ("procrustes", "nn"),
    HINGE: ("hinge", "nn"),
    CSLS: ("procrustes", "csls"),
    HUBLESS: ("procrustes", "hnn"),
}


def diagnose(
    first: Vectors,
    second: Vectors,
    *,
    gold: Pairs | None = None,
    report: Location | None = None,
    max_words: int | None = None,
    encoding: str | None = None,
    languages: tuple[str, str] | None = None,
    device: str = "cpu",
    scheduler: str | None = None,
    seed: int = 0,
) -> Diagnosis:
    """Accuracy, margin and hubness by frequency, under Procrustes, the hinge loss, CSLS and Hubless NN.

    Without `gold`, the two spaces are of one language and each word should find itself. With it, they are of
    two. The first space's order is taken as frequency. `report` names an HTML file to write.
    """
    if report is not None:
        check_report(Path(report))
    with running_on(device=device, scheduler=scheduler):
        if gold is None:
            source, target = _shared(as_embeddings(first, max_words), as_embeddings(second, max_words))
            right = {row: [row] for row in range(len(source))}
            data = fingerprint(source, target)
        else:
            pairs = as_dictionary(gold, encoding, languages)
            source, target = (as_embeddings(side, max_words or _BILINGUAL_WORDS) for side in (first, second))
            right = _covered(pairs, name_of(gold, "The dictionary"), source, target)
            data = fingerprint(source, target, pairs)
        bilingual = gold is not None
        words = split(np.array(sorted(right)), bilingual=bilingual, seed=seed)
        described = signature(data=data, words=len(words.test), seed=seed)
        solver = solver_for("auto", device, scheduler)
        diagnosis = _Experiment(source, target, right, words, described, solver, seed).diagnosis(bilingual)
    if report is not None:
        write_report(
            diagnosis, Path(report), f"{name_of(first, 'One space')} and {name_of(second, 'another')}"
        )
    return diagnosis


def _shared(first: Embeddings, second: Embeddings) -> tuple[Embeddings, Embeddings]:
    """Both spaces cut to the words that they share, in the order of the first."""
    rows = second.vocabulary.find(first.vocabulary.keys)
    kept = np.flatnonzero(rows >= 0)[:_SHARED_WORDS]
    advice = "For spaces of two languages, give a dictionary with --gold."
    if len(kept) < _FEWEST_WORDS:
        raise RarelexError(
            f"The spaces share {len(kept)} words, and at least {_FEWEST_WORDS} are needed. {advice}"
        )
    frequent = rows[: min(len(first), len(second), 1000)]
    if (alike := float(((frequent >= 0) & (frequent < 10 * len(frequent))).mean())) < 0.5:
        warn(
            f"Only {alike:.0%} of the first space's most frequent words are frequent in the second. {advice}"
        )
    vocabulary = Vocabulary([first.vocabulary.words[row] for row in kept.tolist()])
    return Embeddings(vocabulary, first.vectors[kept]), Embeddings(vocabulary, second.vectors[rows[kept]])


def _covered(pairs: Dictionary, name: str, source: Embeddings, target: Embeddings) -> dict[int, list[int]]:
    check_direction(pairs, name, source.vocabulary, target.vocabulary)
    right = translations(pairs.rows(source.vocabulary, target.vocabulary))
    found = f"{name}: {len(right):,} of {len(pairs.answers):,} words have a vector and a translation with one"
    if len(right) < _FEWEST_WORDS:
        raise RarelexError(
            f"{found}, and at least {_FEWEST_WORDS} are needed. Is it for these two languages?"
        )
    if len(right) < len(pairs.answers):
        warn(
            f"{found}. The rest are left out, as in the paper; `rarelex evaluate` would count them as wrong."
        )
    return right


@dataclass(frozen=True, eq=False)
class _Experiment:
    """`right` has each usable source row's target rows."""

    source: Embeddings
    target: Embeddings
    right: dict[int, list[int]]
    words: Split
    signature: str
    solver: str
    seed: int

    def diagnosis(self, bilingual: bool) -> Diagnosis:
        usual = self.words.seeds[1]
        with progress("Running the experiments", len(_METHODS) + len(self.words.seeds) - 1) as advance:

            def run(seeds: Ints, method: str) -> Evaluation:
                evaluation = self._run(seeds, *_METHODS[method])
                advance(1)
                return evaluation

            by_method = {method: run(usual, method) for method in _METHODS}
            by_seeds = {
                len(seeds): by_method[BASELINE] if seeds is usual else run(seeds, BASELINE)
                for seeds in self.words.seeds
            }
        return Diagnosis(bilingual, len(usual), by_seeds, by_method)

    @cached_property
    def _language(self) -> Language:
        return language_of(self.target.vocabulary, is_by_frequency=True)

    def _run(self, seeds: Ints, mapping: str, rule: str) -> Evaluation:
        pairs = np.array([(row, answer) for row in seeds.tolist() for answer in self.right[row]])
        alignment = align(
            self.source, self.target, pairs, mapping, exact=self.solver == "exact", seed=self.seed
        )
        source, target = alignment.source(self.source.vectors), alignment.target(self.target.vectors)
        test, bands = self.words.test, self.words.bands
        gold = [self.right[row] for row in test.tolist()]
        search = fit_search(rule, source, target, solver=self.solver, seed=self.seed)
        if self.solver == "exact":
            search = replace(search, index=None)
        best, margins = retrieve(search, source[test], gold)
        sources, targets = self.source.vocabulary.keys, self.target.vocabulary.keys
        records = [
            Record(
                sources[row], [targets[r] for r in right], [targets[r] for r in found], band, margin=margin
            )
            for row, right, found, band, margin in zip(
                test.tolist(), gold, best.tolist(), bands.name(test), margins.tolist(), strict=True
            )
        ]
        return Evaluation(with_inflections(records, self._language), bands.names, self.signature)
