"""Languages as headers and termbases name them. The codes and names are those of Unicode's CLDR."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import langcodes
from language_data.names import load_trie, normalize_name
from language_data.util import data_filename

from rarelex.core import RarelexError

Languages = Sequence[str]

_TAG = re.compile(r"[a-z]{2,3}(-[a-z0-9]{2,8})*")
_LONGEST_TAG = 40
_MANY_WRITERS = 500_000


def as_tag(code: str) -> str:
    return code.strip().lower().replace("_", "-")


@lru_cache(1024)
def primary(tag: str) -> str:
    """The language of a tag, by its usual code: "de" for "de-AT", "deu" and "ger"."""
    code = as_tag(tag).partition("-")[0]
    if code.isalpha() and langcodes.tag_is_valid(code):
        code = langcodes.get(code).language or code
    return "nb" if code == "no" else code  # Tools use both for written Norwegian.


def is_code(text: str) -> bool:
    return (
        len(text) < _LONGEST_TAG and _TAG.fullmatch(as_tag(text)) is not None and langcodes.tag_is_valid(text)
    )


def is_widely_written(code: str) -> bool:
    return langcodes.get(code).writing_population() >= _MANY_WRITERS


def code_named(name: str, category: str = "language") -> str:
    """The code of a language, territory or script with just this name, in any language; else "".

    `langcodes.find` would also take "Germany" and "German comment" for German.
    """
    found = _names(category).get(normalize_name(name))
    code: str = found[0].decode() if found else ""
    # Thousands of small languages have names that are also words, such as Bench and Gender.
    return code if category != "language" or not code or len(code) == 2 or is_widely_written(code) else ""


@lru_cache(1024)
def tag_of(text: str) -> str:
    """The tag that a code or a name stands for; "" if it is neither."""
    return text.replace("_", "-") if is_code(text) else code_named(text)


@cache
def _names(category: str) -> Any:
    return load_trie(data_filename(f"trie/und/name_to_{category}.marisa"))


def check_languages(languages: Languages) -> None:
    tags = [as_tag(code) for code in languages]
    if len(tags) != 2 or tags[0] == tags[1] or not all(map(_TAG.fullmatch, tags)):
        raise RarelexError(
            f"--languages is {' '.join(languages)!r}, but two different codes are expected, such as en de."
        )


def choose_sides(name: str, found: Sequence[str], languages: Languages | None) -> tuple[set[str], set[str]]:
    """Which of the tags that a file has, in its order, are the source and which the target.

    "en" takes in "en-gb" and "en-us". "en-gb" takes in only itself, if the file has it.
    """
    tags = list(dict.fromkeys(found))
    if languages is None:
        primaries = list(dict.fromkeys(map(primary, tags)))
        languages = primaries if len(primaries) > 1 else list(dict.fromkeys(map(as_tag, tags)))
    wanted = [as_tag(code) for code in languages]
    if len(wanted) == 2:
        exact = [{tag for tag in tags if as_tag(tag) == code} for code in wanted]
        source, target = (
            own if own and "-" in code else {tag for tag in tags if primary(tag) == primary(code)} - other
            for code, own, other in zip(wanted, exact, exact[::-1], strict=True)
        )
        if source and target and not source & target:
            return source, target
    raise RarelexError(
        f"{name} has terms in {', '.join(tags[:30]) or 'no language'}, but a source and a target "
        "language are needed. Name two of them with --languages."
    )
