"""What each part of the default preset adds: it is left out, under cross-validation on the dev words."""

import argparse
from pathlib import Path
from unittest.mock import patch

import numpy as np

import rarelex
from rarelex.data import Candidates, Dictionary
from rarelex.formats import read_dictionary, read_vectors
from rarelex.pipeline.learning import cross_fitted, labels
from rarelex.pipeline.materials import Materials
from rarelex.ranking import Learned, learned, right_rows

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--data", type=Path, required=True)
parser.add_argument("--vectors", type=Path, required=True)
parser.add_argument("--braune", action="store_true", help="on Braune et al.'s dev sets, not the long tail's")
parser.add_argument("--repeats", type=int, default=2)
arguments = parser.parse_args()


def examples(**settings):
    model = rarelex.fit(*VECTORS, seeds=SEEDS, dev=DEV, **settings)
    return cross_fitted(Materials.gather(model.spaces, model.lessons.mined, ()), model.lessons), model.lessons


def without(table, proposer):
    """The table with neither this proposer's columns nor the rows that it alone offered."""
    columns = {name: column for name, column in table.columns.items() if not name.startswith(f"{proposer}.")}
    rows = np.flatnonzero(
        np.any([column > 0 for name, column in columns.items() if ".place" in name], axis=0)
    )
    queries, owner = np.unique(table.owner[rows], return_inverse=True)
    columns = {name: column[rows] for name, column in columns.items()}
    return Candidates([table.queries[q] for q in queries], owner, [table.targets[r] for r in rows], columns)


def row(name, table, lessons):
    on_dev = np.array([query in lessons.dev.answers for query in table.queries])
    right = right_rows(table, labels(lessons))
    hits = [Learned.fit(table, right, on_dev, seed)[1][on_dev].sum() for seed in range(arguments.repeats)]
    pooled = (np.bincount(table.owner, right)[on_dev] > 0).sum()
    words = len(lessons.dev.answers)
    print(f"| {name} | {100 * np.mean(hits) / words:.1f} | {100 * pooled / words:.1f} |", flush=True)


files = ["muse/en-de.0-5000.txt", "longtail/en-de.dev.tsv"]
if arguments.braune:
    files = ["bweeval/train.*.txt", "bweeval/validation.*.txt"]
SEEDS, DEV = (sum(map(read_dictionary, sorted(arguments.data.glob(file))), Dictionary()) for file in files)
VECTORS = [read_vectors(arguments.vectors / name) for name in ("en.vec", "de.vec")]
print("| Left out | P@1 | A right answer is in the pool |\n|---|--:|--:|")
table, lessons = examples()
row("nothing", table, lessons)
for proposer in ("vectors", "spelling", "compounds", "relatives", "shapes", "partners"):
    row(f"`{proposer}`", without(table, proposer), lessons)
with patch.object(learned, "traits", lambda table: np.zeros((len(table), 1), int)):
    row("the ranker's affix pairs", table, lessons)
row("self-learning", *examples(self_learning=False))
row("the contrastive loss", *examples(mapping="whitened"))
