"""Figures 1 to 3 of Huang et al. 2020, and its claims."""

from collections.abc import Iterator, Sequence

import numpy as np
from papers_claims import Claim, beats, exceeds, rights
from papers_store import Store
from scipy import stats

from rarelex.evaluation import BASELINE, CSLS, HINGE, HUBLESS, Diagnosis, Evaluation, Record, Scores, ends
from rarelex.formats.terms.dictionaries import read_dictionary
from rarelex.jobs.diagnose import diagnose


def diagnoses(store: Store) -> dict[str, Diagnosis]:
    def halves() -> Diagnosis:
        return diagnose(*(store.trained("en", "word2vec-skipgram", half) for half in (1, 2)))

    def german() -> Diagnosis:
        return diagnose(
            store.vectors / "en.vec", store.vectors / "de.vec", gold=store.data / "muse/en-de.txt"
        )

    def russian() -> Diagnosis:
        files = ("muse/en-ru.0-5000.txt", "software/en-ru.dev.tsv", "software/en-ru.test.tsv")
        gold = [pair for file in files for pair in read_dictionary(store.data / file)]
        return diagnose(
            *(store.trained(language, "fasttext-skipgram") for language in ("en", "ru")), gold=gold
        )

    jobs = {"en-en": halves, "en-de": german, "en-ru": russian}
    return {name: store.step(f"huang.{name}", job) for name, job in jobs.items()}


def claims(results: dict[str, Diagnosis]) -> list[Claim]:
    """The claims that apply to every experiment, then those that are made of one alone."""
    common = [list(_common(name, diagnosis)) for name, diagnosis in results.items()]
    mono, close, rich = (results[name].by_method for name in ("en-en", "en-de", "en-ru"))
    return [
        *(claim for alike in zip(*common, strict=True) for claim in alike),
        _saturation(results["en-en"]),
        _gains_more_when_rare("The hinge loss", mono[HINGE], mono[BASELINE]),
        _gains_more_when_rare("Hubless NN", mono[HUBLESS], mono[BASELINE]),
        beats("Hubless NN beats CSLS on rare words", "en-en", ends(mono[HUBLESS])[1], ends(mono[CSLS])[1]),
        beats(
            "Hubless NN matches or beats CSLS on a close pair",
            "en-de",
            close[HUBLESS].records,
            close[CSLS].records,
        ),
        beats(
            "CSLS beats Hubless NN under rich morphology", "en-ru", rich[CSLS].records, rich[HUBLESS].records
        ),
    ]


def _common(name: str, diagnosis: Diagnosis) -> Iterator[Claim]:
    base, hinge, hubless = (diagnosis.by_method[method] for method in (BASELINE, HINGE, HUBLESS))
    frequent, rare = ends(base)
    text = "Frequent words have the higher P@1"
    yield exceeds(text, name, 100 * rights(frequent), 100 * rights(rare), ".1f", paired=False)
    yield exceeds(
        "Frequent words have the wider margin", name, _margins(frequent), _margins(rare), "+.3f", paired=False
    )
    tails = _tails(base)
    trend = stats.kendalltau(np.arange(len(tails)), tails)
    figures = f"{Scores.of(rare).n_1.tail:,} against {Scores.of(frequent).n_1.tail:,}"
    yield Claim("Rare words have the higher T₂(N₁)", name, figures, trend.statistic, trend.pvalue, "Kendall")
    yield beats("The hinge loss beats Procrustes", name, hinge.records, base.records)
    text = "The hinge loss widens rare words' margin"
    yield exceeds(text, name, _margins(ends(hinge)[1]), _margins(rare), "+.3f", paired=True)
    yield beats("Hubless NN beats the nearest neighbour", name, hubless.records, base.records)
    yield exceeds(
        "The nearest neighbour has a higher T₂(N₁) than Hubless NN",
        name,
        tails,
        _tails(hubless),
        ".1f",
        paired=True,
    )
    yield beats("Hubless NN beats the hinge loss", name, hubless.records, hinge.records)


def _saturation(diagnosis: Diagnosis) -> Claim:
    few, more, most = (100 * rights(run.records) for run in diagnosis.by_seeds.values())
    return exceeds(
        "The first step in seeds gains more than the second",
        "en-en",
        more - few,
        most - more,
        "+.1f",
        paired=True,
    )


def _gains_more_when_rare(method: str, run: Evaluation, base: Evaluation) -> Claim:
    frequent, rare = (
        100 * (rights(ours) - rights(theirs)) for ours, theirs in zip(ends(run), ends(base), strict=True)
    )
    return exceeds(
        f"{method} gains more on rare words than on frequent", "en-en", rare, frequent, "+.1f", paired=False
    )


def _margins(records: Sequence[Record]) -> np.ndarray:
    return np.array([record.margin for record in records])


def _tails(run: Evaluation) -> np.ndarray:
    return np.array([scores.n_1.tail for scores in run.bands.values()], float)
