"""The child process that runs PDFium: `python extractor.py BYTES SECONDS < FILE`.

A small PDF can unpack or repeat its contents without end, and PDFium cannot be stopped from outside. So it
runs here, where the process ends itself past its memory or CPU time. It prints a line of JSON a page: a
fault, or the fields of each `Line`. To start quickly, it imports nothing of rarelex.
"""

import ctypes
import json
import math
import os
import re
import sys
import threading
import time
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import psutil
import pypdfium2
from pypdfium2 import raw

# PDFium puts U+0002 for a hyphen at the end of a line, and no line break after it.
_LINE = re.compile(r"[^\r\n\x02]+\x02?")
_WORD = re.compile(r"\S+")
_NUMBERED = re.compile(r"\b([^\W\d]{3,}[.,]?)\d{1,3}\b")
# A stamp or a page number may be all the text of a scanned page.
_FEWEST_LETTERS = 20


def main(memory: int, seconds: float) -> None:
    content = sys.stdin.buffer.read()
    threading.Thread(target=_watch, args=(memory, seconds), daemon=True).start()
    try:
        for page in pypdfium2.PdfDocument(content):
            print(json.dumps(_read_page(page)))
            page.close()
    except pypdfium2.PdfiumError as error:
        print(json.dumps("locked" if re.search("password|security", str(error)) else "damaged"))


def _watch(memory: int, seconds: float) -> None:
    process = psutil.Process()
    while process.memory_info().rss < memory and time.process_time() < seconds:
        time.sleep(0.02)
    os._exit(1)


def _read_page(page: Any) -> str | list[list[Any]]:
    layer = page.get_textpage()
    codes = (raw.FPDFText_GetUnicode(layer.raw, at) for at in range(layer.count_chars()))
    text = "".join(chr(min(code, sys.maxunicode)) for code in codes)
    starts = [word.start() for word in _WORD.finditer(text)]
    if 2 * sum(raw.FPDFText_HasUnicodeMapError(layer.raw, at) == 1 for at in starts) > len(starts):
        return "unmapped"
    if sum(map(str.isalpha, text)) < _FEWEST_LETTERS and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])):
        return "scanned"
    text = _NUMBERED.sub(
        lambda word: word[1].ljust(len(word[0])) if _is_noted(layer, word) else word[0], text
    )
    lines = ([*_WORD.finditer(text, *line.span())] for line in _LINE.finditer(text))
    return [fields for words in lines if words for fields in _pieces(layer, words)]


def _is_noted(layer: Any, word: re.Match[str]) -> bool:
    """Whether the number at its end is raised, as the mark of a footnote is."""
    (size, _, baseline), (_, _, last) = _setting(layer, word.start()), _setting(layer, word.end() - 1)
    return last > baseline + size / 6


def _setting(layer: Any, at: int) -> tuple[float, float, float]:
    """A letter's size, the angle at which it is written, and the height of its baseline."""
    matrix, x, y = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
    raw.FPDFText_GetMatrix(layer.raw, at, matrix)
    raw.FPDFText_GetCharOrigin(layer.raw, at, x, y)
    size = abs(raw.FPDFText_GetFontSize(layer.raw, at)) * math.hypot(matrix.c, matrix.d) or 1.0
    angle = math.atan2(matrix.b, matrix.a)
    return size, angle, y.value * math.cos(angle) - x.value * math.sin(angle)


def _pieces(layer: Any, words: list[re.Match[str]]) -> Iterator[list[Any]]:
    """One line, cut where a wide gap parts two columns or cells. It is measured along its own direction."""
    size, angle, baseline = _setting(layer, max(words, key=lambda word: len(word[0])).start())
    cos, sin = math.cos(angle), math.sin(angle)
    spans = []
    for word in words:
        boxes = (layer.get_charbox(at, loose=True) for at in (word.start(), word.end() - 1))
        ends = [box[corner] * cos + box[corner + 1] * sin for box in boxes for corner in (0, 2)]
        spans.append((min(ends), max(ends)))
    gaps = [max(second[0] - first[1], first[0] - second[1]) for first, second in pairwise(spans)]
    # Justified text has wide gaps too, but they are all alike.
    widest = min(max(size, 3 * sorted(gaps or [0])[len(gaps) // 2]), 5 * size)
    cuts = [0, *(at for at, gap in enumerate(gaps, 1) if gap > widest), len(words)]
    for start, stop in pairwise(cuts):
        text = " ".join(word[0] for word in words[start:stop]).replace("\x02", "-")
        lefts, rights = zip(*spans[start:stop], strict=True)
        if math.isfinite(sum(place := [min(lefts), max(rights), baseline, size])):
            yield [text, *place]


if __name__ == "__main__":
    main(int(sys.argv[1]), float(sys.argv[2]))
