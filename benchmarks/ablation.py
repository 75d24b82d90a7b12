"""What each proposer adds, and the ranker against LightGBM, under cross-validation on the dev words.

pip install lightgbm
python benchmarks/ablation.py texts --data DIR --cache DIR
python benchmarks/ablation.py vectors --data DIR --vectors DIR --cache DIR
"""

import time

import lightgbm
import numpy as np
from jobs import HALVES, MANUALS, Job, arguments
from train_rankers import examples, stacked

from rarelex.core import Candidates
from rarelex.ranking.features import Features
from rarelex.ranking.learned import FOLDS, Learned
from rarelex.ranking.ranker import Examples

JOBS = {"texts": [*MANUALS, *HALVES], "vectors": ["longtail/de"]}


def without(dev, proposer):
    """With neither this proposer's columns nor the rows that it alone offered."""
    table = dev.table
    columns = {name: column for name, column in table.columns.items() if not name.startswith(f"{proposer}.")}
    rows = np.flatnonzero(np.any([column > 0 for name, column in columns.items() if ".place" in name], 0))
    queries, owner = np.unique(table.owner[rows], return_inverse=True)
    columns = {name: column[rows] for name, column in columns.items()}
    left = Candidates([table.queries[q] for q in queries], owner, [table.targets[r] for r in rows], columns)
    return Examples(left, dev.right[rows], dev.typical[queries])


def network(dev):
    return Learned.fit(dev, seed=0, endings=False)[1]


def trees(dev):
    """LambdaRank on the same features, with as many folds."""
    table, scores = dev.table, np.zeros(len(dev.table))
    features = Features.fit(table)(table)
    folds = np.random.default_rng(0).permutation(len(table.queries)) % FOLDS
    settings = {"objective": "lambdarank", "learning_rate": 0.07, "feature_fraction": 0.4, "verbose": -1}
    for fold in range(FOLDS):
        kept, sizes = folds[table.owner] != fold, np.diff(table.bounds)[folds != fold]
        data = lightgbm.Dataset(features[kept], dev.right[kept], group=sizes)
        scores[~kept] = lightgbm.train(settings, data, 200).predict(features[~kept])
    return scores


def row(name, dev, ranker, asked):
    started = time.process_time()
    first = dev.table.ordered(ranker(dev))[dev.table.bounds[:-1]]
    right, pooled = dev.right[first].sum(), np.count_nonzero(np.bincount(dev.table.owner, dev.right))
    seconds = time.process_time() - started
    print(f"| {name} | {100 * right / asked:.1f} | {100 * pooled / asked:.1f} | {seconds:.0f} |", flush=True)


def main():
    parser = arguments(__doc__)
    parser.add_argument("kind", choices=JOBS)
    given = parser.parse_args()
    jobs = [Job(name, given.data, given.vectors, given.cache) for name in JOBS[given.kind]]
    dev = stacked([examples(job, "dev", job.pairs("dev"), 2000) for job in jobs])
    asked = len(dev.table.queries)
    print("| Ranker | P@1 | A right answer is in the pool | CPU seconds |\n|---|--:|--:|--:|")
    row("ours", dev, network, asked)
    row("LightGBM", dev, trees, asked)
    for proposer in dict.fromkeys(name.partition(".")[0] for name in dev.table.columns):
        row(f"ours, without `{proposer}`", without(dev, proposer), network, asked)


if __name__ == "__main__":
    main()
