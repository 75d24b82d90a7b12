"""Trains the rankers that ship with rarelex, on the benchmarks' dev files. No test file is read.

python benchmarks/train_rankers.py texts --data DIR --cache DIR
python benchmarks/train_rankers.py vectors --data DIR --vectors DIR --cache DIR
"""

import pickle
from dataclasses import replace
from functools import cache

import numpy as np
from jobs import HALVES, MANUALS, Job, arguments

from rarelex.core import Candidates, Dictionary
from rarelex.proposers.pool import fit_proposers, pool
from rarelex.ranking import shipped
from rarelex.ranking.calibration import Calibration
from rarelex.ranking.learned import Learned
from rarelex.ranking.ranker import Examples, right_rows

TEXTS = [
    *MANUALS,
    *HALVES,
    *(f"{name}+encoder" for name in (*HALVES, "manuals/ru", "manuals/ja", "medical/fr", "novels/fr")),
    *("medical/fr", "medical/zh", "novels/fr", "software/de", "software/ru"),
    *("manuals/ru+reversed", "medical/fr+reversed"),
]
# Small vocabularies, other scripts and few seeds, lest the ranker know only large English and German files.
VECTORS = [
    *("longtail/de", "longtail/de+reversed"),
    *(f"manuals/{code}+vectors" for code in ("fr", "ru", "fi", "zh")),
    *("halves/de+vectors", "medical/fr+vectors", "medical/zh+vectors", "manuals/tr+vectors+unseeded"),
]
# What the confidence knows of a query, beside the scores.
DESCRIBING = {"texts": [], "vectors": ["words.source_zipf", "vectors.source_rank", "shapes.source_length"]}
# Kept terms for each dev term: about their share among the main terms of the French manuals.
_KEPT = 0.25


def examples(job, name, gold, most, typical=True):
    """The candidates for words that neither the mapping nor the proposers saw."""
    kept = job.folder / f"{name}.pickle"  # This script's own.
    if not kept.exists():
        model = job.model()
        told = model.supervision.forgetting(set(model.supervision.held_out))
        words = [word for word in gold.without(told.seeds.answers).answers if _occurs(word, model)]
        words = np.random.default_rng(0).permutation(words)[:most].tolist()
        table = pool(fit_proposers(model.settings.proposers, model.pair, told), words)
        kept.write_bytes(pickle.dumps((table.queries, table.owner, table.targets, table.columns)))
    table = Candidates(*pickle.loads(kept.read_bytes()))
    return Examples(table, right_rows(table, gold), np.full(len(table.queries), typical))


def _occurs(word, model):
    return not model.texts or model.texts.source.count(word)


def dev_examples(job):
    """Read backwards, a dictionary lists few of a word's translations, so it does not set confidence."""
    most, is_typical = (
        2000 if job.set == "longtail" else 250 if job.has("vectors") else 600,
        not job.has("reversed"),
    )
    yield examples(job, "dev", job.pairs("dev"), most, is_typical and not job.has("vectors"))
    if job.name == "longtail/de":
        yield examples(job, "braune", job.read("bweeval/validation.*.txt"), 1500)
    elif job.model().texts and is_typical:
        yield examples(job, "kept", kept_terms(job), round(_KEPT * min(most, len(job.pairs("dev").answers))))


def kept_terms(job):
    """Terms such as PDF or, in French, "condition". Dev files have none, which teaches to shun them."""
    names = [name for name in (f"manuals/{job.language}", f"medical/{job.language}") if name in TEXTS]
    kept = [term for name in names for term in _kept_in(replace(job, name=name))]
    target = job.model().texts.target
    return Dictionary.of((term, term) for term in kept if target.count(term))


@cache
def _kept_in(job):
    """The main terms that its matched sentences leave as they are."""
    texts = job.model().texts
    listed, kept = texts.phrases.source, []
    for term in listed.forms.keys_at(listed.bounds[listed.likeliest(1500)]):
        renderings = texts.links.renderings(term)
        if renderings.get(term, 0) >= max(3, 0.8 * sum(renderings.values())):
            kept.append(term)
    return kept


def partly_unlisted(part):
    """For a third of the queries, as if no library had a list of the languages' words."""
    table = part.table
    hidden = (np.arange(len(table.queries)) % 3 == 0)[table.owner]
    columns = {n: np.where(hidden, np.nan, c) for n, c in table.columns.items() if n.startswith("words.")}
    return part._replace(table=replace(table, columns=table.columns | columns))


def seed_examples(job):
    """Frequent words, for the confidence alone: their machine-made lists would teach a ranker to copy."""
    if job.set == "longtail":
        yield examples(job, "seeds", job.pairs("seeds"), 700)


def stacked(parts):
    tables, right, typical = zip(*parts, strict=True)
    return Examples(Candidates.stacked(tables), np.concatenate(right), np.concatenate(typical))


def trained(kind, jobs):
    dev = partly_unlisted(stacked([part for job in jobs for part in dev_examples(job)]))
    ranker, left_out = Learned.fit(dev, seed=0, endings=False)
    seeds = [partly_unlisted(part) for job in jobs for part in seed_examples(job)]
    whole = stacked([dev, *seeds])
    scores = np.concatenate([left_out, *(ranker.scores(part.table) for part in seeds)])
    calibration = Calibration.fit(whole.table, scores, whole.right, whole.typical, DESCRIBING[kind])
    return replace(ranker, calibration=calibration, basis=whole.basis(scores, whole.typical, "benchmarks"))


def main():
    parser = arguments(__doc__)
    parser.add_argument("kind", choices=DESCRIBING)
    given = parser.parse_args()
    names = TEXTS if given.kind == "texts" else VECTORS
    jobs = [Job(name, given.data, given.vectors, given.cache) for name in names]
    ranker = trained(given.kind, jobs)
    shipped.save(ranker, given.kind)
    print(ranker.basis)


if __name__ == "__main__":
    main()
