"""From what a glossary or a dictionary writes in one place to the terms that it means."""

import html
import re

import regex

# Outside brackets; and not the end of an entity such as &amp;.
_BETWEEN = regex.compile(r"[(\[{][^()\[\]{}]*[)\]}](*SKIP)(?!)|(?<!&#?\w{1,8})[;；]|\|")
_OR_SLASH = regex.compile(_BETWEEN.pattern + "| / ")
_GENDER = re.compile(r" \{(m|f|pl)\}")
_ANNOTATION = re.compile(r"\{[^{}]*\}|\[[^\[\]]*\]|<[^<>]*>|\([^()]*\)| /[^/\s;][^/;]*/(?!\w)")
_SOMETHING = r"(sth|sb|so|etw|jd[mns]?|qc|qn|qch|qqn|qqch)\.('s)?"
_PLACEHOLDER = re.compile(rf"(?<!\S){_SOMETHING}(/{_SOMETHING})*(?!\S)")
_INFINITIVE = re.compile(r"^to (?!(the|an?|my|your|one's) )")


def alternatives(cell: str, beside: str) -> list[str]:
    """The terms of a cell such as `Wand; Mauer` or `Haus / Gebäude`.

    A slash belongs to the term if the other side, `beside`, has one too, as with `and/or`. With no spaces
    around it, it separates only whole words that translate one word: not `km/h`, `TCP/IP` or `Ein-/Ausgabe`.
    """
    if ";" not in cell and "/" not in cell and "|" not in cell and "；" not in cell:
        return [cell]
    words = cell.split("/")
    if beside.isalpha() and all(word.isalpha() and len(word) > 2 and not word.isupper() for word in words):
        return words
    parts = (_BETWEEN if "/" in beside else _OR_SLASH).split(cell)
    terms = [part.strip() for part in parts if any(map(str.isalnum, part))]
    return terms if len(terms) > 1 else [cell]


def has_annotations(text: str) -> bool:
    """Whether nouns carry their gender as in `Garten {m}`. Not {n}, which is also a placeholder."""
    return _GENDER.search(text) is not None


def bare(entry: str, is_verb: bool = True) -> list[str]:
    """The words of `to buy sth. [coll.]` or `Geige {f}; Violine {f}`, as dict.cc and Ding write them."""
    text = _ANNOTATION.sub(" ", _ANNOTATION.sub(" ", entry))  # They may nest.
    parts = (" ".join(_PLACEHOLDER.sub("", part).split()) for part in re.split(";| / ", html.unescape(text)))
    return [_INFINITIVE.sub("", part) if is_verb else part for part in parts if part]
