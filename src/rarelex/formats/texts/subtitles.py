"""Subtitles, whose sentences run on from one cue to the next."""

import codecs
import html
import re
import warnings
from collections.abc import Iterator
from itertools import pairwise

import pysubs2

from rarelex.core import RarelexError
from rarelex.formats.decoding import whole_text
from rarelex.formats.limits import MAX_CUE, MAX_SUBTITLES
from rarelex.formats.notes import Notes
from rarelex.formats.sources import Source
from rarelex.formats.texts.joints import Joints, ends_sentence
from rarelex.formats.texts.paragraphs import bounded

_FORMATS = {".srt": "srt", ".vtt": "vtt", ".ass": "ass", ".ssa": "ssa"}
_OPENINGS = {"srt": rb"1\s+[\d:,]+ --> ", "vtt": rb"WEBVTT\b", "ass": rb"\[Script Info\]"}
# pysubs2 takes WebVTT's comments, the names of its cues and its timing tags for text.
_CUE = re.compile(r"^.*-->.*\n(?:.+\n)*", re.MULTILINE)
_TIMING_TAG = re.compile(r"<[\d:.]+>")
_SPEAKER = re.compile(r"^[-–—] ?")
_PAUSE = 2000  # Milliseconds.


def subtitle_format(source: Source) -> str | None:
    head = source.head.removeprefix(codecs.BOM_UTF8).lstrip()
    found = (name for name, opening in _OPENINGS.items() if re.match(opening, head))
    return _FORMATS.get(source.suffix) or next(found, None)


def read_subtitles(source: Source, encoding: str | None, notes: Notes) -> Iterator[str]:
    lines, pauses = _lines(source, whole_text(source, encoding, notes, MAX_SUBTITLES))
    joints, parts = Joints(lines), []
    for number, (line, following) in enumerate(pairwise([*lines, ""]), 1):
        if following and number not in pauses and not ends_sentence(line):
            parts.append(joints.joined(line, following))
        else:
            yield from bounded("".join([*parts, line]))
            parts = []


def _lines(source: Source, text: str) -> tuple[list[str], set[int]]:
    """The lines, and the numbers of those that follow a pause or a change of speaker."""
    lines: list[str] = []
    pauses, end = set(), 0
    for cue in _cues(source, text):
        if cue.start - end > _PAUSE:
            pauses.add(len(lines))
        for line in map(str.strip, html.unescape(cue.plaintext).splitlines()):
            if _SPEAKER.match(line):
                pauses.add(len(lines))
            # Captions that scroll show each line twice.
            if (line := _SPEAKER.sub("", line)) and [line] != lines[-1:]:
                lines.append(line)
        end = cue.end
    return lines, pauses


def _cues(source: Source, text: str) -> list[pysubs2.SSAEvent]:
    kind = subtitle_format(source)
    # The time of pysubs2 grows with the square of a cue's length.
    if max(map(len, text.split("\n") if kind in ("ass", "ssa") else text.split("-->"))) > MAX_CUE:
        raise RarelexError(f"{source.name} has a cue of over {MAX_CUE:,} characters, which is the limit.")
    if kind == "vtt":
        text = "\n".join(_CUE.findall(_TIMING_TAG.sub("", text) + "\n"))
    try:
        with warnings.catch_warnings(action="ignore"):  # About styles and layers, which we do not read.
            return pysubs2.SSAFile.from_string(text, kind).get_text_events()
    except (pysubs2.Pysubs2Error, ValueError, TypeError, LookupError) as error:
        raise RarelexError(f"{source.name} is damaged, or is not subtitles ({error!r:.100}).") from None
