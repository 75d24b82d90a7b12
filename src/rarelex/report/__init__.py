"""Results as one self-contained HTML page."""

from pathlib import Path

from rarelex.evaluation import Diagnosis, Evaluation
from rarelex.formats import atomic_file

__all__ = ["write_report"]


def write_report(result: Evaluation | Diagnosis, path: Path, title: str) -> None:
    from rarelex.report.page import render

    page = render(result, title)
    with atomic_file(path) as temporary:
        # Bytes, because the script's digest must survive on systems that rewrite line ends.
        temporary.write_bytes(page.encode(errors="replace"))
