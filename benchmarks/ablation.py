"""What each part of the default preset adds: it is left out, under cross-validation on the dev words."""

import argparse
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np
from rarelex.jobs.fitting.learning import cross_fitted, labels
from rarelex.jobs.fitting.materials import Materials

import rarelex
from rarelex.core import Candidates, Dictionary
from rarelex.formats.terms.dictionaries import read_dictionary
from rarelex.formats.vectors.files import read_vectors
from rarelex.proposers import pool
from rarelex.ranking import Learned, learned, right_rows

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--data", type=Path, required=True)
parser.add_argument("--vectors", type=Path, required=True)
parser.add_argument("--repeats", type=int, default=2)
arguments = parser.parse_args()


def examples(**settings):
    """The ranker's table, its table from the seeds alone, and the dev words as that model would see them."""
    model = rarelex.fit(*VECTORS, seeds=SEEDS, dev=DEV, **settings)
    materials, lessons = Materials.gather(model.spaces, model.lessons.mined, ()), model.lessons
    no_dev = replace(lessons, dev=Dictionary())
    asked = pool(materials.proposers(SEEDS), list(DEV.answers))
    return (cross_fitted(materials, lessons), cross_fitted(materials, no_dev), asked), model


def without(table, proposer):
    """The table with neither this proposer's columns nor the rows that it alone offered."""
    columns = {name: column for name, column in table.columns.items() if not name.startswith(f"{proposer}.")}
    rows = np.flatnonzero(
        np.any([column > 0 for name, column in columns.items() if ".place" in name], axis=0)
    )
    queries, owner = np.unique(table.owner[rows], return_inverse=True)
    columns = {name: column[rows] for name, column in columns.items()}
    return Candidates([table.queries[q] for q in queries], owner, [table.targets[r] for r in rows], columns)


def row(name, three_tables, model):
    table, seeds_only, asked = three_tables
    gold, seeds = labels(model.lessons), range(arguments.repeats)
    on_dev, right = np.array([query in DEV.answers for query in table.queries]), right_rows(table, gold)
    with_dev = [Learned.fit(table, right, on_dev, seed)[1][on_dev].sum() for seed in seeds]
    no_dev, everyone = [], np.ones(len(seeds_only.queries), bool)
    for seed in seeds:
        scores, _ = Learned.fit(seeds_only, right_rows(seeds_only, gold), everyone, seed)[0].judge(asked)
        no_dev.append(right_rows(asked, DEV)[np.lexsort((-scores, asked.owner))[asked.bounds[:-1]]].sum())
    pooled = (np.bincount(table.owner, right)[on_dev] > 0).sum()
    shares = (f"{100 * np.mean(hits) / len(DEV.answers):.1f}" for hits in (with_dev, no_dev, pooled))
    print("|", " | ".join([name, *shares]), "|", flush=True)


SEEDS = read_dictionary(arguments.data / "muse/en-de.0-5000.txt")
DEV = read_dictionary(arguments.data / "longtail/en-de.dev.tsv")
VECTORS = [read_vectors(arguments.vectors / name) for name in ("en.vec", "de.vec")]
print("| Left out | P@1 | P@1 with no `--dev` | A right answer is in the pool |\n|---|--:|--:|--:|")
whole, model = examples()
row("nothing", whole, model)
for proposer in ("vectors", "spelling", "compounds", "relatives", "shapes"):
    row(f"`{proposer}`", [without(table, proposer) for table in whole], model)
with patch.object(learned, "traits", lambda table: np.zeros((len(table), 1), int)):
    row("the ranker's affix pairs", whole, model)
row("self-learning", *examples(self_learning=False))
row("the contrastive loss", *examples(mapping="whitened"))
