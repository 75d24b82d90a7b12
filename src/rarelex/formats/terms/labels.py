"""What one cell of a header says of its column."""

import re
from collections.abc import Container
from typing import NamedTuple

from rarelex.core.verdicts import SOURCE, TARGET
from rarelex.formats.terms.languages import code_named, is_code, primary

TERM, TRANSLATION = "term", "translation"
_ROLES = {
    SOURCE: {"source", "src", "original"},
    TARGET: {"target", "tgt", "trg"},
    TRANSLATION: {"translation", "translations", "translated"},
    TERM: {"term", "terms", "word", "words", "phrase", "text", "lemma", "headword", "synonym", "synonyms"},
}
_FILLERS = set[str]().union(*_ROLES.values(), {"language", "lang", "prc"})
_REGIONAL = re.compile(r"(?<![^\W_])[a-z]{2,3}([-_]([a-z]{2}|\d{3}|han[st]|latn|cyrl|arab)(?![^\W_]))+", re.I)
# Codes that more often head the numbers of the rows, or stand in a phrase.
_DOUBTFUL = {"id", "no", "in"}
_LONGEST = 80


class Label(NamedTuple):
    """`field` is all that names neither a language nor a role, as in "German comment"."""

    language: str = ""
    role: str = ""
    field: str = ""

    @property
    def heads_terms(self) -> bool:
        return bool(self.language or self.role) and not self.field


def read_label(cell: str, expected: Container[str] = ()) -> Label:
    """Three-letter codes, such as cat, and doubtful ones count only for the `expected` languages."""
    if len(cell) > _LONGEST:
        return Label(field=cell)
    tag = next((found[0] for found in _REGIONAL.finditer(cell) if is_code(found[0])), "")
    # Single letters and digits only number or group the columns, as in "German 2" and IATE's T_TERM.
    words = re.findall(r"[^\s_()\[\]:/*,.#\d–-]{2,}", cell.replace(tag, " ").lower() if tag else cell.lower())
    role = next((role for role, own in _ROLES.items() if own.intersection(words)), "")
    rest = [word for word in words if word not in _FILLERS]
    language, rest = _take_language(rest, expected)
    if tag:
        language = tag.replace("_", "-")
    elif language and rest and (region := _region(" ".join(rest), language)):
        language, rest = region, []
    return Label(language, role, " ".join(rest))


def _take_language(words: list[str], expected: Container[str]) -> tuple[str, list[str]]:
    """The longest run of the words that names a language, and the others."""
    for length in range(min(len(words), 4), 0, -1):
        for start in range(len(words) - length + 1):
            text = " ".join(words[start : start + length])
            if len(text) > 3 or not text.isascii():
                found = code_named(text)
            else:
                is_plain = len(text) == 2 and text not in _DOUBTFUL and is_code(text)
                found = text if is_plain or primary(text) in expected else ""
            if found:
                return found, words[:start] + words[start + length :]
    return "", words


def _region(name: str, language: str) -> str:
    """The whole tag, if the rest of a label is as in "English (UK)", "English US" or "English (en)"."""
    if is_code(name) and primary(name) == primary(language):
        return language
    if subtag := code_named(name, "territory") or code_named(name, "script"):
        return f"{language}-{subtag}"
    tag = f"{language}-{name.upper()}"
    return tag if len(name) == 2 and name not in _DOUBTFUL and is_code(tag) else ""
