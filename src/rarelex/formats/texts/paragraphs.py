"""Plain text into paragraphs: a line each, unless the lines were wrapped to a width."""

from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

from rarelex.formats.limits import MAX_PARAGRAPH
from rarelex.formats.texts.joints import STOPS, Joints, ends_sentence, opens_item

_CHUNK = 500_000
_WIDTHS = range(30, 161)
# Lines set in a proportional font, or wrapped by hand, fall somewhat short of the width.
_SLACK = 0.85
# Of the lines that another follows, the share that must look wrapped.
_SHARE_OF_CHUNK, _SHARE_OF_BLOCK = 0.25, 0.6


def split_paragraphs(texts: Iterable[str]) -> Iterator[str]:
    """`texts` are the consecutive parts of one text. Each chunk is judged alone: corpora are mixed."""
    for chunk in _pieces(texts, _CHUNK, ("\n\n", ".\n", "\n", ". ", " ")):
        lines = [line.rstrip() for line in chunk.replace("\0", " ").replace("\ufeff", "").splitlines()]
        # With hardly a stop, as in a corpus stripped of punctuation, line ends are all that parts sentences.
        has_stops = 20 * sum(map(chunk.count, STOPS)) >= len(lines)
        for paragraph in _unwrapped(lines) if has_stops else lines:
            yield from bounded(paragraph)


def bounded(paragraph: str) -> Iterator[str]:
    """With single spaces. One that is too long is cut, at the end of a sentence where possible."""
    paragraph = " ".join(paragraph.replace("\u00ad", "").split())
    if len(paragraph) > MAX_PARAGRAPH:
        yield from filter(None, map(str.strip, _pieces([paragraph], MAX_PARAGRAPH, (". ", "。", " "))))
    elif paragraph:
        yield paragraph


def _pieces(texts: Iterable[str], size: int, breaks: tuple[str, ...]) -> Iterator[str]:
    """At most `size` characters each, cut after the best of `breaks` in the second half."""
    rest = ""
    for text in texts:
        rest, start = rest + text, 0
        while len(rest) - start > size:
            places = ((rest.rfind(mark, start + size // 2, start + size), len(mark)) for mark in breaks)
            stop = next((place + length for place, length in places if place >= 0), start + size)
            yield rest[start:stop]
            start = stop
        rest = rest[start:]
    yield rest


def _unwrapped(lines: list[str]) -> Iterator[str]:
    """Where lists or code outweigh the prose, a block between empty lines may still be clearly wrapped."""
    common_width, joints = _wrapping_width(lines, _SHARE_OF_CHUNK), Joints(lines)
    for _, group in groupby(lines, bool):
        block = list(group)
        width = common_width or (_wrapping_width(block, _SHARE_OF_BLOCK) if len(block) > 2 else None)
        yield from _rejoined(block, width, joints) if width else block


def _wrapping_width(lines: list[str], share: float) -> int | None:
    """In wrapped prose many lines fill one width and stop in mid-sentence.

    With a sentence or a paragraph a line, few come near the longest, and the next starts with a capital.
    """
    breaks = [(line, following.lstrip()) for line, following in pairwise(lines) if line and following]
    if not breaks:
        return None
    width = sorted(len(line) for line, _ in breaks)[len(breaks) * 9 // 10]
    if width not in _WIDTHS:
        return None
    wrapped = sum(
        len(line) <= width and _is_full(line, following, width) and _runs_on(line, following)
        for line, following in breaks
    )
    return width if wrapped >= share * len(breaks) else None


def _rejoined(lines: list[str], width: int, joints: Joints) -> Iterator[str]:
    parts = []
    for line, following in pairwise([*lines, ""]):
        following = following.lstrip()
        is_wrapped = _is_full(line, following, width) or (len(line) > width / 2 and _runs_on(line, following))
        if following and is_wrapped and not opens_item(following):
            parts.append(joints.joined(line.lstrip(), following))
        else:
            yield "".join([*parts, line.lstrip()])
            parts = []


def _is_full(line: str, following: str, width: int) -> bool:
    """Whether the next word would not have fitted."""
    return len(line) + 1 + len(following.partition(" ")[0]) > _SLACK * width


def _runs_on(line: str, following: str) -> bool:
    return not ends_sentence(line) and following[:1].isalpha() and not following[0].isupper()
