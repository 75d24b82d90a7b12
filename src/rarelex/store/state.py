"""Parts as named arrays and plain values, and back."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any, NamedTuple, get_args, get_type_hints

import numpy as np

from rarelex.core import Vocabulary
from rarelex.core.lines import Lines
from rarelex.core.parts import Part, State


class Reference(NamedTuple):
    """Stands for another part, by its name in the model."""

    name: str


class Stored(NamedTuple):
    """The leaves of `state` are plain values, arrays, `Lines` of words and `Reference`s."""

    key: str
    version: int
    state: State


class NewerPartError(Exception):
    """A part, or a version of one, that only a later release knows."""


def taken_apart(root: Part) -> dict[str, Stored]:
    """A part and all that it refers to, each once, under its key with a number for repeats."""
    parts: dict[str, Stored] = {}
    names: dict[int, str] = {}

    def plain(value: Any) -> Any:
        if isinstance(value, Part):
            if id(value) not in names:
                repeats = sum(part.key == value.key for part in parts.values())
                names[id(value)] = name = f"{value.key}{repeats + 1 if repeats else ''}"
                parts[name] = Stored(value.key, value.version, {})
                parts[name].state.update(state(value))
            return Reference(names[id(value)])
        if is_dataclass(value):
            return state(value)
        if isinstance(value, tuple):
            return [plain(item) for item in value]
        return Lines.of(value) if isinstance(value, list) else value

    def state(value: Any) -> State:
        return {
            f.name: plain(getattr(value, f.name)) for f in fields(value) if f.metadata.get("stored", True)
        }

    plain(root)
    return parts


def put_together(parts: Mapping[str, Stored], name: str) -> Part:
    @cache
    def part(name: str) -> Part:
        key, version, state = parts[name]
        kind = Part.by_key.get(key)
        if kind is None or version > kind.version:
            raise NewerPartError(f"version {version} of the part {key!r}")
        built: Part = instance(kind, state if version == kind.version else kind.upgraded(state, version))
        return built

    def instance(kind: Any, state: State) -> Any:
        if kind is Vocabulary:  # Its lists are long, and little of them is read, so they stay bytes.
            return Vocabulary(**state)
        hints = get_type_hints(kind)
        return kind(**{field: value(held, hints[field]) for field, held in state.items()})

    def value(held: Any, hint: Any) -> Any:
        if isinstance(held, Reference):
            return part(held.name)
        if isinstance(held, list):
            return tuple(value(item, hint) for item in held)
        if isinstance(held, dict) and (kind := next(_dataclasses(hint), None)):
            return instance(kind, held)
        return list(held) if isinstance(held, Lines) else held

    return part(name)


def is_file(value: Any) -> bool:
    return isinstance(value, np.ndarray | Lines)


def _dataclasses(hint: Any) -> Iterator[Any]:
    """Those in a hint such as `Index | None` or `tuple[Network, ...]`."""
    if is_dataclass(hint):
        yield hint
    for inner in get_args(hint):
        yield from _dataclasses(inner)
