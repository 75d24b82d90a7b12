"""The text of a PPTX presentation."""

from collections.abc import Iterable, Iterator
from typing import Any

import pptx
from pptx.enum.shapes import PP_PLACEHOLDER as PLACEHOLDER
from pptx.shapes.group import GroupShape

from rarelex.formats.office import open_office
from rarelex.formats.sources import Source
from rarelex.formats.texts.paragraphs import bounded

_MARGINS = (PLACEHOLDER.DATE, PLACEHOLDER.FOOTER, PLACEHOLDER.HEADER, PLACEHOLDER.SLIDE_NUMBER)


def read_pptx(source: Source) -> list[str]:
    texts: list[str] = []
    with open_office(source, "a PPTX presentation") as file:
        # By part, since a slide that is listed many times would be read as often.
        for slide in {slide.part: slide for slide in pptx.Presentation(file).slides}.values():
            texts += _texts(slide.shapes)
            texts += _texts(slide.notes_slide.shapes if slide.has_notes_slide else ())
    return [paragraph for text in texts for line in text.split("\n") for paragraph in bounded(line)]


def _texts(shapes: Iterable[Any]) -> Iterator[str]:
    for shape in shapes:
        if isinstance(shape, GroupShape):
            yield from _texts(shape.shapes)
        elif getattr(shape, "has_table", False):
            yield from (cell.text for cell in shape.table.iter_cells())
        elif shape.is_placeholder and shape.placeholder_format.type in _MARGINS:
            continue
        elif shape.has_text_frame:
            yield shape.text_frame.text
