"""`fit --text` on the test sets of the first jobs, as Markdown tables.

    python benchmarks/first_jobs.py --data DIR --cache DIR [JOB ...]

A job is a name such as manuals/ru+encoder (see jobs.py). The last line pools the jobs' answers.
"""

from dataclasses import replace
from statistics import fmean

from jobs import MANUALS, Job, arguments
from train_rankers import TEXTS, trained

import rarelex
from rarelex.evaluation.calibration import calibration
from rarelex.jobs.fitting.summary import expected_accuracy


def percent(values):
    return f"{100 * fmean(values):.1f}" if values else ""


def without_language(job, model):
    """With a shipped ranker that was trained on no job in this language."""
    others = [other for name in TEXTS if (other := replace(job, name=name)).language != job.language]
    shipped = trained("texts", others)
    return replace(
        model, ranker=replace(model.ranker, shipped=shipped, calibrations=(shipped.calibration,) * 2)
    )


def row(job, leave_out):
    model = without_language(job, job.model()) if leave_out else job.model()
    records = rarelex.evaluate(model, job.pairs("test")).records
    cells = [
        job.name,
        f"{len(records):,}",
        percent([record.right for record in records]),
        *(percent([r.right for r in records if (" " in r.source) == is_phrase]) for is_phrase in (0, 1)),
        percent([record.confidence or 0 for record in records]),
        f"{calibration(records).error:.3f}",
        f"{100 * expected_accuracy(model):.0f}",
        f"{job.cost():.0f}",
    ]
    print("|", " | ".join(cells), "|", flush=True)
    return records


def main():
    parser = arguments(__doc__)
    parser.add_argument("jobs", nargs="*", default=MANUALS, metavar="JOB")
    parser.add_argument("--leave-out", action="store_true", help="keep each job's language from the ranker")
    given = parser.parse_args()
    print("| Job | Terms | P@1 | Words | Phrases | Confidence | ECE | `fit` expects | CPU seconds |")
    print("|---|" + "--:|" * 8)
    results = [row(Job(name, given.data, None, given.cache), given.leave_out) for name in given.jobs]
    mean = percent([fmean(record.right for record in records) for records in results])
    pooled = calibration([record for records in results for record in records]).error
    print(f"\nMean P@1 {mean}; pooled calibration error {pooled:.3f}")


if __name__ == "__main__":
    main()
