"""General dictionaries with a notation of their own: dict.cc, Ding and CC-CEDICT."""

import re
from collections.abc import Callable, Iterator

from rarelex.core.verdicts import SOURCE, TARGET
from rarelex.formats.notes import Notes
from rarelex.formats.terms.cells import bare
from rarelex.formats.terms.columns import Columns
from rarelex.formats.terms.concepts import NAMELESS, Concept, Listing
from rarelex.formats.terms.languages import Languages, choose_sides
from rarelex.formats.terms.table import tidy

# What one line gives: groups of source terms, each with its translations.
Senses = list[tuple[list[str], list[str]]]

_DICT_CC = re.compile(r"# (\w\w)-(\w\w) vocabulary database")
_CEDICT = re.compile(r"(\S+) (\S+) \[[^\]]*\] /(.*)/\s*")
# Measure words, cross-references and descriptions, which CC-CEDICT lists among the meanings.
_NO_MEANING = re.compile(
    r".*[\u3400-\u9fff]|CL:|surname |(also|Taiwan|old) pr\.|classifier for |.*variant of "
)
_SENTENCE_ENDS = (".", "!", "?")
_SAMPLE = 20_000


def read_wordbook(
    name: str, text: str, languages: Languages | None, columns: Columns | None, notes: Notes
) -> Listing | None:
    """None if the text is in none of these notations."""
    top = [line for line in text[:_SAMPLE].split("\n")[:-1] or [text] if line.strip() and line[0] != "#"]
    parse: Callable[[str], Senses]
    if (named := _DICT_CC.match(text)) and 2 * sum("\t" in line and line[0] != '"' for line in top) > len(
        top
    ):
        kind, parse, tags = "dict.cc", _dict_cc, (named[1].lower(), named[2].lower())
    elif 2 * sum(_CEDICT.fullmatch(line) is not None for line in top) > len(top):
        kind, parse, tags = "CC-CEDICT", _cedict, ("zh", "en")
    elif 2 * sum(" :: " in line and "\t" not in line for line in top) > len(top):
        kind, parse, tags = "Ding", _ding, (SOURCE, TARGET)
    else:
        return None
    sides = NAMELESS if SOURCE in tags else choose_sides(name, tags, languages)
    if columns and list(map(str, columns)) == ["2", "1"]:
        sides = {tags[1]}, {tags[0]}
    return Listing(f"{kind} dictionary", _concepts(text, parse, tags, notes), sides)


def _concepts(
    text: str, parse: Callable[[str], Senses], tags: tuple[str, str], notes: Notes
) -> Iterator[Concept]:
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip() or line[0] == "#":
            continue
        senses = parse(line)
        if not senses:
            notes.add("skipped as sentences, or as no entries", f"line {number}")
        for sense in senses:
            terms = [(tag, tidy(word)) for tag, side in zip(tags, sense, strict=True) for word in side]
            yield Concept(f"line {number}", [term for term in terms if term[1]])


def _dict_cc(line: str) -> Senses:
    """`to buy sth. TAB etw. kaufen TAB verb TAB [comm.]`"""
    source, target, word_class, *_ = *line.split("\t"), "", ""
    is_verb = not word_class.strip() or "verb" in word_class.split()
    return [(bare(source, is_verb), bare(target, is_verb))]


def _ding(line: str) -> Senses:
    """`Geige {f}; Violine {f} | Geigen {pl} :: violin | violins`. Example sentences stand among the forms."""
    left, _, right = line.partition(" :: ")
    sources, targets = left.split("|"), right.split("|")
    if len(sources) != len(targets) or not right:
        return []
    senses = [(bare(source), bare(target)) for source, target in zip(sources, targets, strict=True)]
    return [sense for sense in senses if not any(map(_is_sentence, sense[0] + sense[1]))]


def _is_sentence(text: str) -> bool:
    return " " in text and text.rstrip("\"'“”’").endswith(_SENTENCE_ENDS)


def _cedict(line: str) -> Senses:
    """`書 书 [shu1] /book/CL:本[ben3]/`"""
    if not (entry := _CEDICT.fullmatch(line)):
        return []
    meanings = (word for part in entry[3].split("/") for word in bare(part))
    return [([entry[1], entry[2]], [word for word in meanings if not _NO_MEANING.match(word)])]
