"""P@1 from vectors on the long-tail, MUSE and Braune test sets, as a Markdown table.

python benchmarks/accuracy.py --data DIR --vectors DIR --cache DIR [JOB ...]
"""

from jobs import Job, arguments

import rarelex

JOBS = [
    *(f"longtail/de{options}" for options in ("", "+dev", "+unseeded", "+reversed", "+reversed+dev")),
    *("longtail/de+procrustes", "longtail/de+reversed+procrustes", "longtail/de+huang2020", "bweeval/de+dev"),
]


def tests(job):
    """Words of the seeds and of dev are left out, also for a model that was not given them."""
    if job.set == "bweeval":
        golds = {n: job.read(f"bweeval/EvalDict.{n}.txt") for n in ("NEWS", "CRAWL", "RAREHIML", "GENERAL")}
    else:
        direction = "de-en" if job.has("reversed") else "en-de"
        golds = {"long tail": job.pairs("test"), "MUSE": job.read(f"muse/{direction}.5000-6500.txt")}
    told = (job.pairs("seeds") + job.pairs("dev")).answers
    return {name: gold.without(told) for name, gold in golds.items()}


def row(name, result):
    scores, calibration = result.scores, result.calibration
    shares = [scores.p_at_5.value, scores.copy, result.subsets["copy_is_wrong"].p_at_1.value]
    cells = [name, f"{scores.words:,}", f"{100 * scores.p_at_1.value:.1f}"]
    cells += [f"{100 * scores.p_at_1.low:.1f}–{100 * scores.p_at_1.high:.1f}"]
    cells += [f"{100 * share:.1f}" for share in shares]
    cells += (
        [f"{calibration.error:.3f}", f"{100 * calibration.surest_fifth:.1f}"] if calibration else [""] * 2
    )
    cells += [", ".join(f"{100 * band.p_at_1.value:.1f}" for band in result.bands.values())]
    print("|", " | ".join(cells), "|", flush=True)


def main():
    parser = arguments(__doc__)
    parser.add_argument("jobs", nargs="*", default=JOBS, metavar="JOB")
    given = parser.parse_args()
    print("| Test | Words | P@1 | 95% interval | P@5 | Copy | Copy is wrong | ECE | Surest fifth | Bands |")
    print("|---|" + "--:|" * 9)
    for job in (Job(name, given.data, given.vectors, given.cache) for name in given.jobs):
        model = job.model()
        for name, gold in tests(job).items():
            row(f"{job.name}: {name}", rarelex.evaluate(model, gold))


if __name__ == "__main__":
    main()
