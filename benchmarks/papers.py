"""Repeat the experiments of Braune et al. 2018 and Huang et al. 2020, and write docs/papers.md.

    python benchmarks/papers.py --data DIR --vectors DIR --cache DIR

Trained vectors and results stay in the cache, so a run that was stopped goes on where it was. Delete a file
there to repeat its step.
"""

import argparse
import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path

import papers_braune as braune
import papers_control as control
import papers_huang as huang
from jinja2 import StrictUndefined, Template
from papers_claims import Claim
from papers_store import DIMENSION, EPOCHS, Store

from rarelex.core import RarelexWarning
from rarelex.evaluation import Diagnosis, Evaluation, Scores, ends
from rarelex.report import charts
from rarelex.report.wording import percent
from rarelex.training.vectors import KINDS

HERE = Path(__file__).parent
DOCS = HERE.parent / "docs"


def table(heads: Sequence[str], rows: Iterable[Sequence[str]], labels: int) -> str:
    """Markdown. The columns after the first `labels` hold figures."""
    rule = ["---" if place < labels else "--:" for place in range(len(heads))]
    return "\n".join(f"| {' | '.join(row)} |" for row in (heads, rule, *rows))


def cell(evaluation: Evaluation) -> str:
    return f"{percent(evaluation.scores.p_at_1.value)} ({percent(evaluation.scores.p_at_5.value)})"


def single_spaces(results: braune.Results) -> str:
    kinds = KINDS[2:] + KINDS[:2]
    rows = [
        [band, mapping, *(cell(results[band, mapping, kind]) for kind in kinds)]
        for band in braune.COUNTS
        for mapping in (*braune.MAPPINGS, braune.CONTROL)
    ]
    return table(["Words", "Mapping", *kinds], rows, 2)


def ensembles(results: braune.Results) -> str:
    rows = []
    for band in braune.COUNTS:
        for mapping in braune.MAPPINGS:
            edit = results[band, mapping, "edit only"]
            shared = [cell(edit), percent(edit.close_pairs), str(edit.scores.words)]
            ours = [cell(results[band, mapping, name]) for name in ("ensemble", "with edit")]
            rows.append([band, mapping, *ours, *(shared if mapping == braune.MAPPINGS[0] else [""] * 3)])
    heads = ["Words", "Mapping", "Ensemble", "Ensemble + edit", "Edit only", "% close", "Test words"]
    return table(heads, rows, 2)


def own_sets(results: braune.Results) -> str:
    def column(name: str) -> dict[str, str]:
        vectors, with_edit, edit_only, close = braune.PUBLISHED[name]
        edit = results[name, braune.MAPPINGS[0], "edit only"]
        best = results[name, braune.MAPPINGS[-1], "with edit"]
        cells = {}
        for system, caption, published in (("vectors", "", vectors), ("with edit", " + edit", with_edit)):
            for mapping, figure in zip(braune.MAPPINGS, published, strict=True):
                ours = results[name, mapping, system].scores.p_at_1.value
                cells[mapping.capitalize() + caption] = f"{percent(ours)} / *{figure}*"
        return cells | {
            "Edit only": f"{percent(edit.scores.p_at_1.value)} / *{edit_only}*",
            "Copy the word": percent(edit.scores.copy),
            "Max-margin + edit, where copying is wrong": percent(best.subsets["copy_is_wrong"].p_at_1.value),
            "% close": f"{percent(edit.close_pairs)} / *{close}*",
            "% covered by our vectors": percent(edit.scores.coverage),
            "Test words": f"{edit.scores.words:,}",
            "Of those, seeds": f"{sum(record.seen for record in edit.records):,}",
        }

    columns = [column(name) for name in braune.SETS]
    return table(["", *braune.SETS], [[row, *(cells[row] for cells in columns)] for row in columns[0]], 1)


def methods(results: dict[str, Diagnosis]) -> str:
    def accuracies(run: Evaluation) -> str:
        frequent, rare = (percent(Scores.of(records).p_at_1.value) for records in ends(run))
        return f"{percent(run.scores.p_at_1.value)} ({frequent}, {rare})"

    rows = [
        [name, f"{d.seeds:,}", f"{d.baseline.scores.words:,}", *map(accuracies, d.by_method.values())]
        for name, d in results.items()
    ]
    return table(["", "Seeds", "Test words", *results["en-en"].by_method], rows, 1)


def controls(results: dict[str, control.Figures]) -> str:
    def accuracies(figures: Sequence[float]) -> str:
        return "{} ({}, {})".format(*map(percent, figures))

    rows = [
        [name, way, *(accuracies(figures[rule, way]) for rule in ("nn", "csls", "hnn"))]
        for name, figures in results.items()
        for way in ("dense", "fast")
    ]
    return table(["", "Solver", "Procrustes", "CSLS", "Hubless NN"], rows, 2)


def claims(listed: Iterable[Claim]) -> str:
    rows = [claim.cells for claim in listed]
    texts = ["", *(row[0] for row in rows)]
    merged = [[row[0] if row[0] != above else "", *row[1:]] for row, above in zip(rows, texts, strict=False)]
    return table(["Claim", "Data", "Figures", "Test", "Here"], merged, 5)


def draw(results: dict[str, Diagnosis]) -> None:
    figures = {f"methods-{name}": diagnosis.by_method for name, diagnosis in results.items()}
    figures["seeds-en-en"] = {f"{size:,} seeds": run for size, run in results["en-en"].by_seeds.items()}
    (DOCS / "images").mkdir(parents=True, exist_ok=True)
    for name, runs in figures.items():
        charts.by_bin(runs).savefig(DOCS / "images" / f"{name}.png", dpi=110)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--data", type=Path, required=True, help="holds software/, muse/ and bweeval/")
    parser.add_argument("--vectors", type=Path, required=True, help="holds en.vec and de.vec")
    parser.add_argument("--cache", type=Path, required=True)
    store = Store(**vars(parser.parse_args()))
    warnings.simplefilter("ignore", RarelexWarning)

    software, own, diagnoses = braune.on_software(store), braune.on_own_sets(store), huang.diagnoses(store)
    draw(diagnoses)
    template = Template((HERE / "papers.md.jinja").read_text(encoding="utf-8"), undefined=StrictUndefined)
    page = template.render(
        dimension=DIMENSION,
        epochs=EPOCHS,
        single_spaces=single_spaces(software),
        ensembles=ensembles(software),
        own_sets=own_sets(own),
        braune_claims=claims(braune.claims(store, software, own)),
        control_words=control.WORDS,
        control_steps=control.STEPS,
        controls=controls(control.controls(store)),
        methods=methods(diagnoses),
        huang_claims=claims(huang.claims(diagnoses)),
    )
    (DOCS / "papers.md").write_text(page + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
