"""Segments without what is not words: tags, placeholders and access keys."""

import html
import re
from collections.abc import Iterable, Iterator

_INLINE = "a|abbr|b|big|code|em|emph|font|i|kbd|link|s|samp|small|span|strong|sub|sup|tt|u|var"
_BREAKING = "body|br|center|div|h[1-6r]|html|img|li|ol|p|pre|qt|table|t[dhr]|ul"
_FORMATTING = re.compile(rf"(?i)</?(?:{_INLINE})(?:\s[^<>]*)?>|</?\d+>")
_CLOSING_TAG = re.compile(r"</([\w:.-]+)>")
_TAG = re.compile(r"</?([a-zA-Z][\w:.-]*)([\s/][^<>]*)?>")
_IS_BREAKING = re.compile(f"(?i){_BREAKING}").fullmatch
_ENTITY = re.compile(r"&(?:\w{2,8}|#\d{1,6}|#x[0-9a-fA-F]{1,5});")
_PLACEHOLDER = r"""
    %[A-Z][A-Z_0-9]{2,60}%?                                             # %PRODUCTNAME, %PATH%
  | (?<![0-9]) % (?:\d{1,2}\$|\(\w+\))? [-+\#']? [\d*]{0,4} (?:\.[\d*]{1,4})?
      (?:hh|ll|[hlLjzt](?=[diouxXfeg]))? (?:[a-zA-Z@]|<PRI\w+>)         # printf and strftime
  | %L?\d(?!\d)                                                         # Qt
  | \{\{[^{}]*\}\} | [$%]?\{[\w.]*(?:[:!,][^{}]*)?\}                    # {0}, {name:>8}, {{ name }}
  | \$\(\w+\) | \$[A-Z][A-Z_0-9]+\b\$? | \$\w+\$                        # $(ARG1), $NAME, $name$
"""
_QUOTE = """["'`‘’‚“”„«»‹›「」]"""
_QUOTED_PLACEHOLDER = re.compile(
    rf"(?x) {_QUOTE}\s?(?:{_PLACEHOLDER})\s?{_QUOTE} | \((?:{_PLACEHOLDER})\) | {_PLACEHOLDER}"
)
# ICU's {count, plural, one {# file} other {# files}}: the words of each branch stay.
_CHOICE = re.compile(r"\{\s*\w+\s*,\s*(?:plural|select|selectordinal)\s*,")
_BRANCH = re.compile(r"(?:=|\b)\w+\s*\{|[#}]")
_CONTROL = re.compile(r"\x1b\[[\d;]*m|[\x00-\x1f\x7f]")
_OPENING_KEY = re.compile(r"(?<![^\s(])([_&~])[^\W\d_]+(?![\w;])")
_XML_CONTROL = re.compile(r"(?i)&#(x1?[\da-f]|[12]?\d|3[01]);|[\x01-\x08\x0b\x0c\x0e-\x1f]")
_WORD_HYPHENS = {0x1E: "-", 0x1F: ""}


def without_controls(blocks: Iterable[str]) -> Iterator[str]:
    """XML forbids control characters, but tools copy them from Word, whose own hyphens are two of them."""

    def replace(found: re.Match[str]) -> str:
        code = int(found[1].lstrip("xX"), 10 if found[1].isdigit() else 16) if found[1] else ord(found[0])
        return _WORD_HYPHENS.get(code, " ")

    rest = ""
    for block in blocks:
        text = rest + block
        cut = at if (at := text.rfind("&", -6)) >= 0 else len(text)  # A reference may span two blocks.
        yield _XML_CONTROL.sub(replace, text[:cut])
        rest = text[cut:]
    yield _XML_CONTROL.sub(replace, rest)


def key_marks(segments: Iterable[str]) -> str:
    """Which of _, & and ~ a file puts before access keys, as shows where one opens a word."""
    return "".join({mark for segment in segments for mark in _OPENING_KEY.findall(segment)})


def cleaned(segment: str, counterpart: str = "", marks: str = "") -> str:
    """`counterpart` is the same segment in the other language, and `marks` come from `key_marks`."""
    if "<" in segment:
        segment = _without_tags(segment)
    if _CHOICE.search(segment):
        segment = _BRANCH.sub(" ", _CHOICE.sub(" ", segment))
    segment = _ENTITY.sub(lambda entity: html.unescape(entity[0]), segment)
    segment = _QUOTED_PLACEHOLDER.sub(" ", segment.replace("%%", "% "))
    segment = re.sub(r"\([_&~]\w\)", "", _CONTROL.sub(" ", segment))  # As in 保存(_S).
    for mark in marks:
        if segment.count(mark) == 1:
            segment = " ".join(_without_key(word, mark, counterpart) for word in segment.split())
    segment = re.sub(r" ([.,])(?= |$)", r"\1", " ".join(segment.replace("\xad", "").split()))
    return segment if any(map(str.isalpha, segment)) else ""


def _without_tags(segment: str) -> str:
    """In "copy <file>" the brackets hold a word: a tag is HTML's, or is closed, or has attributes."""
    closed = set(_CLOSING_TAG.findall(segment))

    def replace(tag: re.Match[str]) -> str:
        is_tag = tag[1] in closed or _IS_BREAKING(tag[1]) or re.search("=|/$", tag[2] or "")
        return " " if is_tag else tag[0]

    return _TAG.sub(replace, _FORMATTING.sub("", segment))


def _without_key(word: str, mark: str, counterpart: str) -> str:
    """R&D keeps its mark, and so does a name like max_size, which the translation repeats."""
    before, found, after = word.partition(mark)
    if not found or not after[:1].isalpha():
        return word
    name = re.split(r"\W", before)[-1] + mark + re.split(r"\W", after)[0]
    return word if name[0] != mark and (name.isupper() or name in counterpart) else before + after
