"""Placed lines into paragraphs, across columns and pages."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import regex

from rarelex.formats.notes import Notes
from rarelex.formats.sources import Source
from rarelex.formats.texts.joints import Joints, ends_sentence, opens_item
from rarelex.formats.texts.paragraphs import bounded
from rarelex.formats.texts.pdf.pages import Line, read_pages

_RIGHT_TO_LEFT = regex.compile(r"[\p{Arabic}\p{Hebrew}\p{Syriac}\p{Thaana}]")
# What must fit on a line before it can break: a word or, in scripts without spaces, a sign or two.
_FIRST_WORD = regex.compile(r"[\p{Line_Break=ID}\p{Line_Break=SA}].?|[^\s-]*-?")
_OPEN_BLOCKS = 8
_NEIGHBOURS = 12
# In units of the font size: a column of prose is wider than this, and a label or a cell seldom is.
_NARROWEST = 10


class _Placed(NamedTuple):
    """`room` is what is left of the line in its column, and `own_room` within its block of lines."""

    line: Line
    opens_block: bool
    room: float
    own_room: float


def read_pdf(source: Source, notes: Notes) -> Iterator[str]:
    pages = read_pages(source, notes)
    spacing = _line_spacing(pages)
    lines = [placed for page in pages for placed in _with_room(_blocks(page, spacing))]
    joints, parts = Joints([placed.line.text for placed in lines], is_typeset=True), []
    for placed, following in zip(lines, [*lines[1:], None], strict=False):
        if following and _runs_on(placed, following):
            parts.append(joints.joined(placed.line.text, following.line.text))
        else:
            yield from bounded("".join([*parts, placed.line.text]))
            parts = []


def _line_spacing(pages: list[list[Line]]) -> float:
    """The largest step from line to line, in font sizes, that is not yet a gap between paragraphs."""
    pairs = (pair for page in pages for pair in pairwise(page))
    steps = ((above.baseline - below.baseline) / above.size for above, below in pairs)
    usual = sorted(step for step in steps if 0.9 < step < 3)
    return 1.2 * usual[len(usual) // 4] if usual else 1.5


def _blocks(page: list[Line], spacing: float) -> list[list[Line]]:
    """Lines that stand right below each other. Most programs draw a column at a time, but some a row."""
    blocks: list[list[Line]] = []
    for line in page:
        for block in reversed(blocks[-_OPEN_BLOCKS:]):
            above = block[-1]
            if 0.5 < (above.baseline - line.baseline) / line.size <= spacing and _overlap(above, line):
                block.append(line)
                break
        else:
            blocks.append([line])
    return blocks


def _with_room(blocks: list[list[Line]]) -> Iterator[_Placed]:
    lines, at = [line for block in blocks for line in block], 0
    for block in blocks:
        for number, line in enumerate(block):
            near = lines[max(at - _NEIGHBOURS, 0) : at + _NEIGHBOURS]
            own = block[max(number - 2, 0) : number + 3]
            yield _Placed(line, number == 0, _room(line, near), _room(line, own))
            at += 1


def _room(line: Line, others: list[Line]) -> float:
    column = [line, *(other for other in others if _overlap(line, other))]
    if _RIGHT_TO_LEFT.search(line.text):
        return line.left - min(other.left for other in column)
    return max(other.right for other in column) - line.right


def _overlap(one: Line, other: Line) -> bool:
    return one.left < other.right and other.left < one.right


def _runs_on(placed: _Placed, following: _Placed) -> bool:
    """A paragraph goes on where the next word would not have fitted on the line."""
    line, below = placed.line, following.line
    if not 0.88 < line.size / below.size < 1.12:
        return False
    share = len(_FIRST_WORD.match(below.text)[0]) / len(below.text)
    needed = 1.2 * share * (below.right - below.left) + line.size
    is_wide = line.right - line.left > _NARROWEST * line.size
    is_full = is_wide and placed.room < needed
    if opens_item(below.text):  # Unless it is a dash that happens to open a line.
        is_dash = below.text[0] in "-–" and abs(below.left - line.left) < 1 and not opens_item(line.text)
        return is_dash and is_full and not following.opens_block and not ends_sentence(line.text)
    if ends_sentence(line.text):
        return is_full and not following.opens_block and below.left < line.left + line.size / 2
    if following.opens_block:
        is_elsewhere = below.baseline > line.baseline + line.size
        return is_full and (is_elsewhere or (below.text[0].islower() and _overlap(line, below)))
    is_broken = below.text[0].islower() and (" " in line.text or line.text.endswith("-"))
    return is_full or (is_broken and placed.own_room < needed)
