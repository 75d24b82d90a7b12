"""Tables 1 to 4 of Braune et al. 2018, and its claims."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial

import numpy as np
from papers_claims import Claim, beats, exceeds, rights
from papers_store import Store

from rarelex.core import Dictionary, Embeddings
from rarelex.evaluation import Evaluation
from rarelex.formats.terms.dictionaries import read_dictionary
from rarelex.formats.vectors.files import read_vectors
from rarelex.jobs.evaluate import score
from rarelex.jobs.fit import fit
from rarelex.jobs.learn import learn
from rarelex.training.vectors import KINDS
from rarelex.translator import Translator

MAPPINGS = ("ridge", "max-margin")
# Not in the paper: ridge's regression on the centred vectors that max-margin gets.
CONTROL = "lstsq"
COUNTS = {"frequent": (101, np.inf), "middle": (21, 100), "rare": (0, 20)}
# Each of the paper's test sets: its files' name, and its seeds'.
SETS = {
    "crawlRare": ("CRAWL", "GENERAL"),
    "newsRare": ("NEWS", "GENERAL"),
    "medRare": ("RAREHIML", "HIML"),
    "genFreq": ("GENERAL", "GENERAL"),
    "medFreq": ("HIML", "HIML"),
}
# The paper's P@1 for each mapping: fastText skip-gram (table 3), then the ensemble with edit, and edit alone
# and the share of close pairs (table 4).
PUBLISHED = {
    "crawlRare": ((10.1, 11.5), (19.5, 19.5), 19.0, 60.3),
    "newsRare": ((23.2, 25.3), (32.0, 32.8), 21.8, 39.8),
    "medRare": ((12.2, 12.5), (25.5, 26.3), 26.0, 76.7),
    "genFreq": ((33.8, 38.7), (44.8, 47.2), 16.0, 26.5),
    "medFreq": ((17.8, 29.3), (35.5, 38.6), 20.7, 55.7),
}
NOISE = 5

# By test set, mapping and system.
Results = dict[tuple[str, str, str], Evaluation]


def _single(source: Embeddings, target: Embeddings, seeds: Dictionary, mapping: str) -> Translator:
    return fit(
        source, target, seeds=seeds, preset="braune2018", mapping=mapping, edit="without", solver="fast"
    )


def _ensemble(models: Sequence[Translator], dev: Dictionary, edit: str) -> Translator:
    """What `fit` would give for these spaces, without mapping them again."""
    first = models[0]
    pair = replace(first.pair, spaces=tuple(model.spaces[0] for model in models))
    # The paper tunes on all its dev words, so those that are seeds too are not left out here.
    told = replace(first.supervision.forgetting(dev.answers), dev=dev)
    tuned = learn(pair, told, replace(first.settings, edit=edit))
    return replace(tuned, supervision=first.supervision)


def _counts(vectors: Embeddings) -> dict[str, int]:
    return dict(zip(vectors.vocabulary.keys, vectors.counts.tolist(), strict=True))


def on_software(store: Store) -> Results:
    vectors = {kind: (store.trained("en", kind), store.trained("de", kind)) for kind in KINDS}
    seeds = read_dictionary(store.data / "muse/en-de.0-5000.txt")
    dev, test = (read_dictionary(store.data / f"software/en-de.{part}.tsv") for part in ("dev", "test"))
    count = _counts(vectors[KINDS[0]][0])

    def run(mapping: str) -> Results:
        singles = {kind: _single(*vectors[kind], seeds, mapping) for kind in KINDS}
        results = {}
        for band, (fewest, most) in COUNTS.items():
            words = {word for word in (dev + test).answers if fewest <= count.get(word, 0) <= most}
            tuned = {
                name: _ensemble(list(singles.values()), dev.only(words), edit)
                for name, edit in (("ensemble", "without"), ("with edit", "with"), ("edit only", "only"))
                if mapping != CONTROL
            }
            for name, model in (singles | tuned).items():
                results[band, mapping, name] = score(model, test.only(words))
        return results

    return _merged([store.step(f"braune.software.{m}", partial(run, m)) for m in (*MAPPINGS, CONTROL)])


def on_own_sets(store: Store) -> Results:
    folder = store.data / "bweeval"

    @cache
    def vectors(language: str) -> Embeddings:
        return read_vectors(store.vectors / f"{language}.vec")

    def run(domain: str, mapping: str) -> Results:
        single = _single(
            vectors("en"), vectors("de"), read_dictionary(folder / f"train.{domain}.txt"), mapping
        )
        results = {}
        for name, (file, seeds) in SETS.items():
            if seeds == domain:
                dev, test = (
                    read_dictionary(folder / f"{part}.{file}.txt") for part in ("validation", "EvalDict")
                )
                results[name, mapping, "vectors"] = score(single, test)
                results[name, mapping, "with edit"] = score(_ensemble([single], dev, "with"), test)
                if mapping == MAPPINGS[0]:
                    results[name, mapping, "edit only"] = score(_ensemble([single], dev, "only"), test)
        return results

    jobs = [(domain, mapping) for domain in ("GENERAL", "HIML") for mapping in MAPPINGS]
    return _merged([store.step("braune.{}.{}".format(*job), partial(run, *job)) for job in jobs])


def _merged(parts: Sequence[Results]) -> Results:
    return {key: evaluation for part in parts for key, evaluation in part.items()}


def claims(store: Store, software: Results, own: Results) -> Iterator[Claim]:
    """Max-margin is the mapping where a claim names none, as it is the paper's best."""
    ridge, margin = MAPPINGS
    fast, fast_cbow, plain, plain_cbow = KINDS
    records = {key: evaluation.records for key, evaluation in (software | own).items()}

    def each(
        text: str, sets: Sequence[str], first: tuple[str, str], second: tuple[str, str]
    ) -> Iterator[Claim]:
        for name in sets:
            data = f"software, {name}" if name in COUNTS else name
            yield beats(text, data, records[name, *first], records[name, *second])

    frequent, rare = (100 * rights(records[band, margin, plain]) for band in ("frequent", "rare"))
    yield exceeds(
        "word2vec does better on frequent words than on rare", "software", frequent, rare, ".1f", paired=False
    )
    ends = ("rare", "frequent")
    yield from each("fastText beats word2vec, as skip-gram", ends, (margin, fast), (margin, plain))
    yield from each("fastText beats word2vec, as CBOW", ends, (margin, fast_cbow), (margin, plain_cbow))
    yield from each("fastText's skip-gram beats its CBOW", ends, (margin, fast), (margin, fast_cbow))
    yield from each("Max-margin beats ridge", ends, (margin, fast), (ridge, fast))
    yield from each("Max-margin beats ridge", list(SETS), (margin, "vectors"), (ridge, "vectors"))
    yield from each("Control: it also beats centred least squares", ends, (margin, fast), (CONTROL, fast))
    count = _counts(store.trained("de", fast))
    noisy = [_noisy(software["rare", mapping, fast], count) for mapping in MAPPINGS]
    text = f"Ridge sends more rare words to noise (here: a wrong word seen at most {NOISE} times)"
    yield exceeds(text, "software, rare", *noisy, ".1f", paired=True)
    yield from each("The ensemble beats fastText skip-gram", ends, (margin, "ensemble"), (margin, fast))
    yield from each("Edit similarity helps", ends, (margin, "with edit"), (margin, "ensemble"))
    yield from each("Edit similarity helps", list(SETS), (margin, "with edit"), (margin, "vectors"))


def _noisy(evaluation: Evaluation, count: Mapping[str, int]) -> np.ndarray:
    return 100 * np.array(
        [not r.right and any(count[a] <= NOISE for a in r.answers[:1]) for r in evaluation.records]
    )
