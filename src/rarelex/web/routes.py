"""Each route reads its request, calls the session, and fills a template."""

import json
from collections import Counter
from io import BytesIO
from typing import Any

from flask import Blueprint, Response, abort, g, render_template, request, send_file

from rarelex.jobs.reviewing.completion import completions
from rarelex.jobs.reviewing.decisions import Decision
from rarelex.jobs.reviewing.rows import expected_errors
from rarelex.jobs.reviewing.session import SENTENCES, Changes
from rarelex.jobs.serve import download

routes = Blueprint("review", __name__)
_MOST_SENTENCES = 1000


@routes.get("/")
def page() -> str:
    changes = g.session.changes()
    return render_template("page.html", rows=changes.rows, state=_state(changes))


@routes.get("/changes")
def changes() -> dict[str, Any]:
    """Versions count within one run of the server. A page from another is sent every row."""
    since = request.args.get("version", 0, int) if request.args.get("run") == g.run else 0
    found = g.session.changes(since)
    return _state(found) | {"rows": render_template("rows.html", rows=found.changed)}


@routes.get("/term")
def term() -> str:
    sentences = min(max(request.args.get("sentences", SENTENCES, int), 1), _MOST_SENTENCES)
    found = g.session.evidence(request.args["term"], request.args.get("translation", ""), sentences)
    return render_template("term.html", sentences=sentences, **found._asdict())


@routes.get("/completions")
def complete() -> str:
    found = completions(g.session.translator, request.args["typed"], request.args.get("chosen", ""))
    return render_template("completions.html", found=found)


@routes.post("/verdicts")
def decide() -> dict[str, int]:
    form = request.form
    texts = {name: form.get(name, "") for name in ("translation", "corrected", "note", "definition")}
    decision = Decision(form["ruling"], beside=form.get("beside") == "true", **texts)
    return {"revision": g.session.decide(form["term"], _number("stamp"), decision)}


@routes.get("/sure")
def sure() -> str:
    found = g.session.sure(request.args.get("percent", 100.0, float) / 100)
    return render_template("sure.html", found=found, errors=expected_errors(found))


@routes.post("/sure")
def accept_all() -> dict[str, int]:
    pairs = zip(request.form.getlist("term"), request.form.getlist("translation"), strict=False)
    revision, accepted = g.session.accept_all(pairs)
    return {"revision": revision, "accepted": accepted}


@routes.post("/undo")
def undo() -> dict[str, int]:
    g.session.undo(_number("revision"))
    return {}


@routes.get("/glossary")
def glossary() -> Response:
    codes = request.args.get("source", "").strip(), request.args.get("target", "").strip()
    name, content, warnings = download(g.session, request.args["format"], codes)
    response = send_file(BytesIO(content), as_attachment=True, download_name=name)
    response.headers["Rarelex-Download"] = json.dumps({"name": name, "warnings": warnings})
    return response


def _state(changes: Changes) -> dict[str, Any]:
    counts = Counter(group for row in changes.rows for group in row.groups)
    return {
        "run": g.run,
        "version": changes.version,
        "counts": {"all": len(changes.rows), **counts},
        "learning": g.learner.status,
    }


def _number(name: str) -> int:
    text = request.form[name]
    return int(text) if text.isdecimal() and len(text) < 19 else abort(400, f"The {name} must be a number.")
