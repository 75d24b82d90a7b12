"""Languages as headers and termbases name them."""

import re
from collections.abc import Sequence

from rarelex.core import RarelexError

Languages = Sequence[str]

_TAG = re.compile(r"[a-z]{2,3}(-[a-z0-9]{2,8})*")
# Each language's code, its name in English and in itself, and what it calls English. This serves only to tell
# a header from a first pair: any other language is known by a tag such as sw-KE, or by --languages.
_KNOWN = """
ar arabic العربية الإنجليزية | bg bulgarian български английски | ca catalan català anglès
cs czech čeština angličtina | da danish dansk engelsk | de german deutsch englisch | el greek ελληνικά αγγλικά
en english english english | es spanish español inglés | et estonian eesti inglise | fa persian فارسی انگلیسی
fi finnish suomi englanti | fr french français anglais | he hebrew עברית אנגלית | hi hindi हिन्दी अंग्रेज़ी
hr croatian hrvatski engleski | hu hungarian magyar angol | id indonesian indonesia inggris
it italian italiano inglese | ja japanese 日本語 英語 | ko korean 한국어 영어 | lt lithuanian lietuvių anglų
lv latvian latviešu angļu | nb norwegian norsk engelsk | nl dutch nederlands engels
pl polish polski angielski | pt portuguese português inglês | ro romanian română engleză
ru russian русский английский | sk slovak slovenčina angličtina | sl slovenian slovenščina angleščina
sr serbian српски енглески | sv swedish svenska engelska | th thai ไทย อังกฤษ | tr turkish türkçe ingilizce
uk ukrainian українська англійська | vi vietnamese việt anh | zh chinese 中文 英语
"""
_ENTRIES = [entry.split() for entry in re.split("[|\n]", _KNOWN.strip())]
CODES = {entry[0] for entry in _ENTRIES} - {"id"}  # That column numbers the rows.
NAMES = {name: code for code, *names, _ in _ENTRIES for name in names} | {
    entry[3]: "en" for entry in _ENTRIES
}


def as_tag(code: str) -> str:
    return code.strip().lower().replace("_", "-")


def primary(tag: str) -> str:
    return tag.partition("-")[0]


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
        languages = primaries if len(primaries) > 1 else tags
    wanted = [as_tag(code) for code in languages]
    sides = [
        {code} if "-" in code and code in tags else {tag for tag in tags if primary(tag) == primary(code)}
        for code in wanted
    ]
    if len(sides) == 2:
        source, target = sides[0] - (sides[1] & {wanted[1]}), sides[1] - (sides[0] & {wanted[0]})
        if source and target and not source & target:
            return source, target
    raise RarelexError(
        f"{name} has terms in {', '.join(tags[:30]) or 'no language'}, but a source and a target "
        "language are needed. Name two of them with --languages."
    )
