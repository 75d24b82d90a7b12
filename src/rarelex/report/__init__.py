"""Results as one self-contained HTML page."""

from pathlib import Path

from rarelex.core import RarelexError
from rarelex.evaluation import Diagnosis, Evaluation
from rarelex.formats.outputs.atomic import atomic_file, check_writable
from rarelex.formats.outputs.protected import a_report
from rarelex.report.page import render

__all__ = ["check_report", "write_report"]


def check_report(path: Path) -> None:
    """To be called before the long work. A slip such as `--report test.tsv` must not cost the user a file."""
    if path.suffix.lower() not in (".html", ".htm"):
        raise RarelexError(f"The report is a web page, but {path} is not named like one. End it in .html.")
    check_writable(path, replaces=a_report)


def write_report(result: Evaluation | Diagnosis, path: Path, title: str) -> None:
    page = render(result, title)
    with atomic_file(path, a_report) as temporary:
        # Bytes, because the script's digest must survive on systems that rewrite line ends.
        temporary.write_bytes(page.encode(errors="replace"))
