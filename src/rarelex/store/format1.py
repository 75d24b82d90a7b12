"""Format 1, which stored a tree of objects under their classes' names, as the parts of format 2."""

import re
import zlib
from functools import cache
from pathlib import Path
from typing import Any

from rarelex.core import Dictionary, Ruling, Verdict, Vocabulary, fold
from rarelex.core.lines import Lines
from rarelex.store.fitted import mapped_array
from rarelex.store.manifest import MANIFEST, inside
from rarelex.store.state import Reference, Stored

_FILE_NAME = re.compile(r"\d+-\w+\.(?:npy|txt)")
# It kept no checksum of a larger array.
_LARGEST_CHECKED = 1 << 24
_KEYS = {
    "Space": "space",
    "Corpus": "corpus",
    "Links": "links",
    "Remembered": "remembered",
    "Transducer": "transducer",
    "Lexicon": "lexicon",
    "Vectors": "vectors",
    "Neighbours": "neighbours",
    "Lookalikes": "lookalikes",
    "Spelling": "spelling",
    "Compounds": "compounds",
    "Relatives": "relatives",
    "Shapes": "shapes",
    "Context": "context",
    "Learned": "learned",
    "WeightedSum": "weighted sum",
}
_OF_THE_TEXTS = ("source", "target", "words", "pieces", "loose", "links")
_SETTINGS = ("preset", "mapping", "retrieval", "self_learning", "edit", "solver", "max_words", "seed")


def is_in(folder: Path) -> bool:
    """Even if the manifest is damaged."""
    return (folder / MANIFEST).is_file() and b'"class": "Translator"' in (folder / MANIFEST).read_bytes()


def files_in(folder: Path) -> list[Path]:
    listed = (folder / MANIFEST).read_text(encoding="utf-8") if is_in(folder) else ""
    return [folder / name for name in re.findall(rf'"file": "({_FILE_NAME.pattern})"', listed)]


def parts(folder: Path, manifest: dict[str, Any]) -> dict[str, Stored]:
    tree = _Tree(folder, manifest)
    old = {name: tree.value(node) for name, node in tree.root.items()}
    new, info, lessons = tree.parts, old["info"], old["lessons"]
    for space, facts in zip(old["spaces"], info["alignments"], strict=True):
        del new[space.name].state["worked"]
        new[space.name].state["facts"] = facts
    working = [space for space in old["spaces"] if new[space.name].state["facts"]["worked"]]
    pair = {"spaces": old["spaces"], "signature": info["signature"]}
    for key, _, state in list(new.values()):
        if key in ("spelling", "shapes", "lookalikes"):
            del state["target"]
            state["space"] = (old["spaces"] if key == "lookalikes" else working or old["spaces"])[0]
        elif key == "context":
            new["texts"] = Stored("texts", 1, {name: state.pop(name) for name in _OF_THE_TEXTS})
            state["texts"] = pair["texts"] = Reference("texts")
        elif key == "learned":
            state["basis"] = info["calibration"]
    dev, held_out = Dictionary(**lessons["dev"]), Dictionary(**lessons["held_out"])
    seeds = Dictionary(**old["dictionary"]).minus(_accepted(tree)).minus(dev)
    told = {"dev": lessons["dev"], "held_out": Lines.of(held_out.answers), "mined": lessons["mined"]}
    told["seeds"] = {"sources": Lines.of(seeds.sources), "targets": Lines.of(seeds.targets)}
    translator = {"pair": Reference("pair"), "supervision": Reference("supervision")}
    settings = {name: info["settings"][name] for name in _SETTINGS} | {"version": info["version"]}
    settings["kinds"] = info["settings"]["kinds"]
    return new | {
        "pair": Stored("language pair", 1, pair),
        "supervision": Stored("supervision", 1, told),
        "translator": Stored(
            "translator",
            1,
            translator | {"proposers": old["proposers"], "ranker": old["ranker"], "settings": settings},
        ),
    }


def verdicts(folder: Path, manifest: dict[str, Any]) -> tuple[Verdict, ...]:
    tree = _Tree(folder, manifest)
    pairs = {Ruling.REJECTED: Dictionary(**tree.field("rejected")), Ruling.ACCEPTED: _accepted(tree)}
    return tuple(Verdict(ruling, *pair, origin="format 1") for ruling in pairs for pair in pairs[ruling])


def _accepted(tree: "_Tree") -> Dictionary:
    """They were not marked as such. A review put them at the head of the dictionary, before the seeds.

    The taught seeds kept their order, which shows where they start. A held-out seed may stand just before
    them: the number of held-out words at the time of fitting tells, unless it has no vector.
    """
    pairs, lessons = list(Dictionary(**tree.field("dictionary"))), tree.field("lessons")
    taught, held_out, dev = (Dictionary(**lessons[name]) for name in ("taught", "held_out", "dev"))
    places = {(fold(s), fold(t)): place for place, (s, t) in enumerate([*taught, *dev])}
    start, following = len(pairs), len(places)
    for index, (source, target) in reversed(list(enumerate(pairs))):
        if (place := places.get((fold(source), fold(target)))) is not None:
            if place > following:
                break
            start, following = index, place
    if start and (wanted := tree.field("info")["alignments"][0].get("held_out_words")):
        space = tree.nodes[tree.root["spaces"][0]["number"]]["fields"]
        sides = [
            Vocabulary(**tree.value(space[side]["fields"]["vocabulary"])) for side in ("source", "target")
        ]
        unseen = dev + held_out.minus(Dictionary.of(pairs[:start]))
        counted = set(unseen.rows(*sides)[:, 0].tolist())
        while start and len(counted) < wanted and fold(pairs[start - 1][0]) in held_out.answers:
            start -= 1
            counted.update(Dictionary.of([pairs[start]]).rows(*sides)[:, 0].tolist())
    return Dictionary.of(pairs[:start])


class _Tree:
    """A node has a number, and is a file or an object. {"same": number} repeats one."""

    def __init__(self, folder: Path, manifest: dict[str, Any]) -> None:
        self.folder, self.root = folder, manifest["model"]["fields"]
        self.parts: dict[str, Stored] = {}
        self.nodes: dict[int, Any] = {}
        self._numbered = cache(self._read)
        self._list(manifest["model"])

    def field(self, name: str) -> Any:
        return self.value(self.root[name])

    def value(self, node: Any) -> Any:
        match node:
            case list():
                return [self.value(item) for item in node]
            case {"json": value}:
                return value
            case {"same": number} | {"number": number}:
                return self._numbered(number)
        return node

    def _list(self, node: Any) -> None:
        if isinstance(node, dict) and "number" in node:
            self.nodes[node["number"]] = node
            node = list(node.get("fields", {}).values())
        for item in node if isinstance(node, list) else ():
            self._list(item)

    def _read(self, number: int) -> Any:
        node = self.nodes[number]
        if "file" in node:
            return self._file(node["file"], node["fingerprint"])
        state = {name: self.value(value) for name, value in node["fields"].items()}
        if node["class"] not in _KEYS:
            return state
        self.parts[str(number)] = Stored(_KEYS[node["class"]], 1, state)
        return Reference(str(number))

    def _file(self, name: str, fingerprint: list[int]) -> Any:
        if not _FILE_NAME.fullmatch(name):
            raise ValueError(f"{name!r} is not the name of a model's file")
        path = inside(self.folder, name)
        size, is_words = path.stat().st_size, path.suffix == ".txt"
        content = path.read_bytes() if is_words or size <= _LARGEST_CHECKED else b""
        if [size, zlib.crc32(content)] != fingerprint:
            raise ValueError(f"{name} has changed since it was saved")
        return Lines(content) if is_words else mapped_array(path)
