"""The names of the parts and of their fields are the format. Classes may be renamed, but these may not."""

import json
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import get_args, get_type_hints

import rarelex.translator  # noqa: F401
from rarelex.core.parts import Part

SCHEMA = Path(__file__).with_name("schema.json")


def paths(kind):
    hints = get_type_hints(kind)
    for field in fields(kind):
        if field.metadata.get("stored", True):
            yield field.name
            for inner in inside(hints[field.name]):
                yield from (f"{field.name}.{path}" for path in paths(inner))


def inside(hint):
    if is_dataclass(hint) and not issubclass(hint, Part):
        yield hint
    for argument in get_args(hint):
        yield from inside(argument)


def schema():
    ours = {key: kind for key, kind in Part.by_key.items() if kind.__module__.startswith("rarelex.")}
    return {f"{key} {kind.version}": " ".join(paths(kind)) for key, kind in sorted(ours.items())}


def test_stored_names_change_only_on_purpose():
    """A new part, or a new field with a default, needs only a new line here. See docs/model-folder.md."""
    assert schema() == json.loads(SCHEMA.read_bytes())
