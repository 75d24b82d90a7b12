"""XML of any size as a stream of elements. No entity is expanded, and nothing is fetched."""

import html
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple, NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from rarelex.core import RarelexError
from rarelex.formats.limits import MAX_ELEMENTS, MAX_XML_NESTING, MAX_XML_TEXT, in_units


class Located(NamedTuple):
    """`ancestors` run from the root down, and have their attributes only."""

    element: Element
    ancestors: list[Element]
    line: int


def read_elements(name: str, blocks: Iterable[str | bytes], tags: Container[str]) -> Iterator[Located]:
    """The outermost elements with one of these tags. Tags lose their prefix; attributes keep it."""
    collector = _Collector(name, tags)
    try:
        for count, block in enumerate(blocks):
            collector.feed(block if count else block.lstrip())
            yield from collector.take()
        collector.parser.Parse("", True)
    except RarelexError:
        raise
    except (expat.ExpatError, LookupError, ValueError) as error:
        raise RarelexError(f"{name} is not well-formed XML: {error}. It may be cut short.") from None
    yield from collector.take()


class _Collector:
    def __init__(self, name: str, tags: Container[str]) -> None:
        self._name, self._tags = name, tags
        self._ancestors: list[Element] = []
        self._finished: list[Located] = []
        self._builder = TreeBuilder()
        self._depth = self._size = self._characters = self._pending = self._line = 0
        self.parser = parser = expat.ParserCreate()
        parser.buffer_text = parser.specified_attributes = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._text
        parser.SkippedEntityHandler = lambda entity, _: self._text(html.unescape(f"&{entity};"))
        parser.EntityDeclHandler = lambda *_: self._refuse("declares XML entities, which are never expanded")

    def feed(self, block: str | bytes) -> None:
        """Expat reads an unfinished tag again with each block, so a huge one would take hours."""
        before = self.parser.CurrentByteIndex
        self.parser.Parse(block)
        self._pending = self._pending + len(block) if self.parser.CurrentByteIndex == before else 0
        if max(self._pending, self._characters) > MAX_XML_TEXT:
            self._refuse(f"has a tag or text of over {in_units(MAX_XML_TEXT)}, which is the limit")

    def take(self) -> list[Located]:
        finished, self._finished = self._finished, []
        return finished

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if len(self._ancestors) + self._depth >= MAX_XML_NESTING:
            self._refuse(f"nests elements over {MAX_XML_NESTING} deep, which is the limit")
        if not self._depth:
            if tag not in self._tags:
                self._ancestors = [*self._ancestors, Element(tag, attributes)]
                return
            self._builder, self._line = TreeBuilder(), self.parser.CurrentLineNumber
            self._size = self._characters = 0
        self._depth, self._size = self._depth + 1, self._size + 1
        if self._size > MAX_ELEMENTS:
            self._refuse(f"has over {MAX_ELEMENTS:,} elements inside one, which is the limit")
        self._builder.start(tag, attributes)

    def _end(self, tag: str) -> None:
        if not self._depth:
            self._ancestors = self._ancestors[:-1]
            return
        element = self._builder.end(tag.rpartition(":")[2])
        self._depth -= 1
        if not self._depth:
            self._finished.append(Located(element, self._ancestors, self._line))

    def _text(self, text: str) -> None:
        if self._depth:
            self._builder.data(text)
            self._characters += len(text)

    def _refuse(self, what: str) -> NoReturn:
        raise RarelexError(
            f"{self._name}, line {self.parser.CurrentLineNumber}: it {what}. Export it afresh."
        )
