"""One HTML file that needs nothing else. Importing this module is slow."""

import base64
import hashlib
from collections.abc import Sequence
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from rarelex.evaluation import Diagnosis, Evaluation, Scores, ends
from rarelex.report import charts, findings, wording

_MOST_ROWS = 5000


def render(result: Evaluation | Diagnosis, title: str) -> str:
    """Every value is escaped, and the page's policy lets it run its own script only and fetch nothing."""
    templates = Environment(
        loader=PackageLoader("rarelex.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(
        percent=wording.percent,
        points=wording.points,
        interval=wording.interval,
        signed=wording.signed,
        chance=wording.chance,
        thousands="{:,}".format,
        data_uri=charts.data_uri,
        thinned=_thinned,
    )
    script = templates.get_template("search.js").render()
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    name, content = (
        ("evaluation.html", _of_evaluation(result))
        if isinstance(result, Evaluation)
        else ("diagnosis.html", _of_diagnosis(result))
    )
    return templates.get_template(name).render(content, title=title, script_digest=digest)


def _of_evaluation(evaluation: Evaluation) -> dict[str, Any]:
    runs = {"this model": evaluation} | ({"the other": evaluation.against} if evaluation.against else {})
    return {
        "run": evaluation,
        "findings": list(findings.of_evaluation(evaluation)),
        "subsets": wording.subsets(evaluation),
        "band_chart": charts.by_band(runs),
        "confidence_chart": evaluation.calibration and charts.confidence(evaluation.calibration),
    }


def _of_diagnosis(diagnosis: Diagnosis) -> dict[str, Any]:
    return {
        "diagnosis": diagnosis,
        "run": diagnosis.baseline,
        "findings": list(findings.of_diagnosis(diagnosis)),
        "thirds": {name: list(map(Scores.of, ends(run))) for name, run in diagnosis.by_method.items()},
        "seed_chart": charts.by_bin({f"{size:,} seeds": run for size, run in diagnosis.by_seeds.items()}),
        "method_chart": charts.by_bin(diagnosis.by_method),
    }


def _thinned(rows: Sequence[Any]) -> Sequence[Any]:
    """An even sample, where a browser would choke on them all."""
    return rows[:: len(rows) // (_MOST_ROWS + 1) + 1]
