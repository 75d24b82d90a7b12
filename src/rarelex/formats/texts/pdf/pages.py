"""The pages of a PDF as placed lines, without their running heads."""

import json
import re
import subprocess
import sys
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from rarelex.core import RarelexError
from rarelex.formats.limits import MAX_PDF_MEMORY, MB, PDF_SECONDS, check_expansion, in_units
from rarelex.formats.notes import Notes
from rarelex.formats.sources import Source

_FAULTS = {
    "scanned": "scanned, with no text layer. Add one by OCR: `ocrmypdf FILE NEW.pdf`",
    "unmapped": "set in fonts that do not tell their letters. Try `ocrmypdf --force-ocr FILE NEW.pdf`",
    "locked": "a PDF with a password. Save a copy without one",
}
_LIGATURES = re.compile("[\ufb00-\ufdff\ufe70-\ufefc]+")
_UNPRINTABLE = re.compile("[\x00-\x1f\ue000-\uf8ff\ufffe\uffff]")
_NUMBER = re.compile(r"\d+|^[ivxlc]+$")
_OUTER_ROWS = 2


class Line(NamedTuple):
    """Lengths are in points, and the baseline is higher towards the top of the page."""

    text: str
    left: float
    right: float
    baseline: float
    size: float


def read_pages(source: Source, notes: Notes) -> list[list[Line]]:
    pages = _extracted(source)
    if "damaged" in pages:
        raise RarelexError(f"{source.name} is a damaged PDF, or is cut short. Fetch or save it again.")
    for fault, count in Counter(page for page in pages if isinstance(page, str)).items():
        share = f", {count} of its {len(pages)} pages" if count < len(pages) else ""
        notes.add(f"skipped as {_FAULTS[fault]}", source.short_name + share)
    if not any(pages):  # Letters drawn as outlines are as good as a picture.
        notes.add(f"skipped as {_FAULTS['scanned']}", source.short_name)
    return _without_running_heads([page for page in pages if isinstance(page, list)])


def _extracted(source: Source) -> list[str | list[Line]]:
    content = source.whole()
    seconds = PDF_SECONDS * (1 + len(content) / MB)
    script = str(Path(__file__).with_name("extractor.py"))
    command = [sys.executable, "-P", script, str(MAX_PDF_MEMORY), str(seconds)]
    child = subprocess.run(command, input=content, capture_output=True, check=False)
    if child.returncode:
        raise RarelexError(
            f"{source.name} is damaged, or takes more than the limits for a PDF of its size: "
            f"{in_units(MAX_PDF_MEMORY)} of memory and {seconds:.0f} CPU seconds. Try `pdftotext FILE`."
        )
    check_expansion(source.name, len(content), len(child.stdout))
    pages = map(json.loads, child.stdout.splitlines())
    return [page if isinstance(page, str) else _lines(page) for page in pages]


def _lines(page: list[list[Any]]) -> list[Line]:
    """PDFium often ends a line at a raised letter, as in a formula."""
    lines: list[Line] = []
    for line in (Line(shown, *place) for text, *place in page if (shown := _plain(text))):
        if lines and _touch(last := lines[-1], line):
            larger = max(last, line, key=lambda piece: piece.size)
            lines[-1] = larger._replace(text=f"{last.text} {line.text}", left=last.left, right=line.right)
        else:
            lines.append(line)
    return lines


def _touch(first: Line, second: Line) -> bool:
    reach = 0.7 * max(first.size, second.size)
    return abs(first.baseline - second.baseline) < reach and abs(second.left - first.right) < reach


def _plain(text: str) -> str:
    """Symbol fonts put their bullets in the private use area."""
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = _LIGATURES.sub(lambda letters: unicodedata.normalize("NFKC", letters[0]), text)
    return _UNPRINTABLE.sub("", re.sub("^[\ue000-\uf8ff]", "•", text)).strip()


def _without_running_heads(pages: list[list[Line]]) -> list[list[Line]]:
    """A head is an outer row at whose height page after page says the same, but for numbers.

    Going by the height also catches the head of a chapter of one page. What is repeated at other heights
    as well, or on copies of a whole page, is only repetitive text.
    """
    rows = [_rows(page) for page in dict.fromkeys(map(tuple, pages))]
    anywhere = Counter(text for page in rows for text in page.values())
    outer = Counter((height, page[height]) for page in rows for height in _outer(page))
    used, repeated = Counter[int](), Counter[int]()
    for (height, text), count in outer.items():
        used[height] += count
        if count > 1 and (count > anywhere[text] / 3 or text == "0"):
            repeated[height] += count
    heads = {height for height, count in repeated.items() if count >= max(used[height] / 2, len(rows) / 4)}
    bodies = [_without(page, heads & _outer(_rows(page))) for page in pages]
    return bodies if any(bodies) else pages


def _rows(page: Sequence[Line]) -> dict[int, str]:
    rows: defaultdict[int, list[str]] = defaultdict(list)
    for line in page:
        rows[round(line.baseline)].append(_NUMBER.sub("0", line.text))
    return {height: " ".join(texts) for height, texts in rows.items()}


def _outer(rows: dict[int, str]) -> set[int]:
    heights = sorted(rows)
    return {*heights[:_OUTER_ROWS], *heights[-_OUTER_ROWS:]}


def _without(page: list[Line], heights: set[int]) -> list[Line]:
    """A line that carries on the body's last sentence stays, however many pages end with it."""
    kept: list[Line] = []
    for line in page:
        follows = kept and 0 < kept[-1].baseline - line.baseline < 1.5 * line.size
        if round(line.baseline) not in heights or (follows and line.text[0].islower()):
            kept.append(line)
    return kept
