"""What termbases say beside a term. Columns and XML elements go by the same names."""

import re
import unicodedata
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache

from rarelex.core.verdicts import Detail


class Status(StrEnum):
    """Of several, the first here counts."""

    FORBIDDEN = "forbidden"
    DEPRECATED = "deprecated"
    UNFINISHED = "unfinished"
    DO_NOT_TRANSLATE = "do not translate"


# Names and values are matched in lower case and without spaces or punctuation.
_STATUSES = {
    Status.FORBIDDEN: "forbidden|nonterm|notallowed|prohibited|banned|rejected|donotuse|verboten|interdit",
    Status.DEPRECATED: "deprecated|superseded|notrecommended|obsol[eè]te|veraltet",
    Status.UNFINISHED: "fuzzy|needsediting",
    Status.DO_NOT_TRANSLATE: "donottranslate|dnt|readonly|(non|not|un)translatable",
}
_MEANINGS = {
    "status": ".*status|.*flags?|(term)?info|.*evaluation|normativeauthorization|usage|(term)?type|state",
    "definition": ".*(definitions?|descriptions?|explanation)|def|descrip",
    "note": ".*(notes?|comments?|remarks?)",
    "part of speech": "pos|partofspeech",
    "concept": "(concept|entry|e|c)?id|concept",
}
_TRANSLATABLE = ("translatable", "translate", "translationneeded")
_YES = {"yes", "y", "true", "1", "x", "✓"}
_NO = {"no", "n", "false", "0"}


@lru_cache(4096)
def meaning(name: str) -> str:
    """One of status, definition, note, part of speech and concept; or ""."""
    if status_named(name) or _squeezed(name) in _TRANSLATABLE:
        return "status"
    return next((key for key, names in _MEANINGS.items() if re.fullmatch(names, _squeezed(name))), "")


def first(details: Iterable[Detail], wanted: str) -> str:
    return next((detail.value for detail in details if meaning(detail.name) == wanted), "")


def status_of(details: Iterable[Detail]) -> Status | None:
    said = [_said(detail.name, detail.value) for detail in details if meaning(detail.name) == "status"]
    return next((status for status in Status if any(status in own for own in said)), None) if said else None


@lru_cache(4096)
def _said(name: str, value: str) -> tuple[Status | None, ...]:
    """A status is a field's value, one of a list of flags, or the name of a field that holds yes."""
    if _squeezed(name) in _TRANSLATABLE:
        return (Status.DO_NOT_TRANSLATE,) if value.lower() in _NO else ()
    if value.lower() in _YES:
        return (status_named(name),)
    return () if lists_terms(name, value) else tuple(map(status_named, re.split("[,;|(]", value)))


def lists_terms(name: str, value: str) -> bool:
    """Whether a field such as "Forbidden" holds the terms themselves, rather than yes or no."""
    status = status_named(name)
    is_mark = value.lower() in _YES | _NO or status_named(value) is status
    return status in (Status.FORBIDDEN, Status.DEPRECATED) and not is_mark


@lru_cache(4096)
def status_named(text: str) -> Status | None:
    """TBX spells them as in deprecatedTerm-admn-sts."""
    patterns = ((status, f"(is)?({names})(term.*)?") for status, names in _STATUSES.items())
    return next((status for status, pattern in patterns if re.fullmatch(pattern, _squeezed(text))), None)


def _squeezed(text: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", text[:100]).lower())
