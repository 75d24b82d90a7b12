"""Evaluations and diagnoses in the terminal. Every table fits 80 columns."""

import json
from collections.abc import Mapping, Sequence

from rich.table import Table

from rarelex.cli.console import output
from rarelex.evaluation import BASELINE, Diagnosis, Evaluation, Scores, ends
from rarelex.report.wording import interval, percent, signed, subsets, verdict

_EXAMPLES = 5
_TAIL = "targets that are among the k best answers for three or more words"


def print_json(result: Evaluation | Diagnosis) -> None:
    print(json.dumps(result.to_dict(), ensure_ascii=False, allow_nan=False))


def print_scores(evaluation: Evaluation) -> None:
    """The main table: all words, each frequency band, and the subsets."""
    _print_score_table({"All words": evaluation.scores, **evaluation.bands, **subsets(evaluation)})


def print_evaluation(evaluation: Evaluation) -> None:
    print_scores(evaluation)
    print()
    _print_table(
        ["Band", "Margin", "T2(N1)", "T2(N10)"],
        [[name, signed(s.margin), str(s.n_1.tail), str(s.n_10.tail)] for name, s in evaluation.bands.items()],
    )
    print()
    facts = {
        "T2(Nk)": _TAIL,
        "Coverage": f"{percent(evaluation.scores.coverage)}% have a vector and a translation that has one",
        "Spelling": f"{percent(evaluation.close_pairs)}% of the listed pairs are spelt alike",
        "Confidence": _confidence(evaluation),
        "Errors": ", ".join(f"{kind} {count:,}" for kind, count in evaluation.errors.items() if count),
        "Hubs": _hubs(evaluation),
        "Signature": evaluation.signature,
    }
    _print_facts(facts)
    if evaluation.against and evaluation.comparison:
        print()
        _print_score_table({"This model": evaluation.scores, "The other": evaluation.against.scores})
        _print_disagreements(evaluation)
        print()
        output().print(verdict(evaluation.comparison, "This model", "the other"))
        _print_facts({"The other": evaluation.against.signature})


def print_diagnosis(diagnosis: Diagnosis) -> None:
    baseline = diagnosis.baseline
    runs = [(name, diagnosis.seeds, run) for name, run in diagnosis.by_method.items()]
    runs += [(BASELINE, size, run) for size, run in diagnosis.by_seeds.items() if size != diagnosis.seeds]
    rows = []
    for name, seeds, run in runs:
        frequent, rare = map(Scores.of, ends(run))
        accuracy = [percent(scores.p_at_1.value) for scores in (run.scores, frequent, rare)]
        hubness = [f"{frequent.n_1.tail:,}", f"{rare.n_1.tail:,}"]
        rows.append([name, f"{seeds:,}", *accuracy, signed(frequent.margin), signed(rare.margin), *hubness])
    output().print(
        f"{baseline.scores.words:,} test words: all, their most frequent third and their rarest.\n"
    )
    thirds = ["P@1\nall", "\nfrequent", "\nrare", "Margin\nfrequent", "\nrare", "T2(N1)\nfrequent", "\nrare"]
    _print_table(["Method", "Seeds", *thirds], rows)
    print()
    for (first, second), comparison in diagnosis.comparisons.items():
        output().print(verdict(comparison, first, second))
    print()
    _print_facts({"T2(Nk)": _TAIL, "Hubs": _hubs(baseline), "Signature": baseline.signature})


def _print_score_table(rows: Mapping[str, Scores]) -> None:
    def cells(scores: Scores) -> list[str]:
        shares = (scores.p_at_5.value, scores.p_at_10.value, scores.mrr.value, scores.copy)
        return [
            f"{scores.words:,}",
            percent(scores.p_at_1.value),
            interval(scores.p_at_1),
            *map(percent, shares),
        ]

    heads = ["", "Words", "P@1", "95% range", "P@5", "P@10", "MRR", "Copy"]
    _print_table(heads, [[name, *cells(scores)] for name, scores in rows.items()])


def _print_disagreements(evaluation: Evaluation) -> None:
    for side, caption in enumerate(("this model", "the other")):
        if won := [pair for pair in evaluation.disagreements if pair[side].right]:
            print(f"\nOnly {caption} gets {len(won):,} words right, among them:")
            sample = won[:: max(len(won) // _EXAMPLES, 1)][:_EXAMPLES]
            rows = [[pair[0].source, *("".join(record.answers[:1]) for record in pair)] for pair in sample]
            _print_table(["Word", "This model", "The other"], rows, figures=False)


def _confidence(evaluation: Evaluation) -> str:
    if (calibration := evaluation.calibration) is None:
        return ""
    surest = percent(calibration.surest_fifth)
    return f"calibration error {calibration.error:.3f}; the surest fifth is {surest}% right"


def _hubs(evaluation: Evaluation) -> str:
    return ", ".join(f"{hub} ({len(misled)})" for hub, misled in list(evaluation.hubs.items())[:_EXAMPLES])


def _print_facts(facts: Mapping[str, str]) -> None:
    for name, fact in facts.items():
        if fact:
            output().print(f"{name + ':':<12}{fact}", soft_wrap=True)


def _print_table(heads: Sequence[str], rows: Sequence[Sequence[str]], *, figures: bool = True) -> None:
    table = Table(box=None, pad_edge=False)
    for place, head in enumerate(heads):
        table.add_column(head, justify="right" if figures and place else "left", overflow="fold")
    for row in rows:
        table.add_row(*row)
    output().print(table)
