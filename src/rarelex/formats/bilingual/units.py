"""What every bilingual format is read into, and which of its languages is which side."""

from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

from rarelex.core import RarelexError


class Unit(NamedTuple):
    """One segment in two or more languages, the original first. A missing tag or text is ""."""

    tags: tuple[str, ...]
    texts: tuple[str, ...]
    place: str
    is_fuzzy: bool = False


class Bitext(NamedTuple):
    """One bilingual file, cleaned. `untranslated` has the source segments without a usable translation.

    `languages` are lower-case tags such as "de-at", or "" where the file does not say.
    """

    name: str
    languages: tuple[str, str]
    segments: list[tuple[str, str]]
    untranslated: list[str]


def tag_of(code: str | None) -> str:
    """ "pt-br" for "pt_BR.UTF-8"."""
    return (code or "").strip().lower().replace("_", "-").replace("@", "-").partition(".")[0]


def own_languages(name: str, layouts: Sequence[tuple[str, ...]]) -> tuple[str, str]:
    """The two languages of a file, given the tags of its units."""
    source = layouts[0][0] if layouts else ""
    tags = list(dict.fromkeys(tag for layout in layouts for tag in layout if tag and tag != source))
    others = [tag for tag in tags if _primary(tag) != _primary(source)] or tags
    if len(set(map(_primary, others))) > 1:
        raise RarelexError(
            f"{name} has segments in {', '.join(filter(None, [source, *tags][:30]))}. "
            "Name the source and the target with --languages."
        )
    return source, next(iter(others), "")


def sides(tags: Sequence[str], languages: Sequence[str]) -> tuple[int, int] | None:
    """Where among a unit's tags the source and the target stand. "en" takes in "en-gb", and the reverse."""

    def fit(place: int, side: int) -> int:
        tag, wanted = tags[place], languages[side]
        if tag and wanted:
            return 3 if tag == wanted else 2 * (_primary(tag) == _primary(wanted))
        # A catalogue does not name the language of its messages. By gettext's convention it is English.
        return place == side or _primary(tag or wanted) == "en"

    source, target = max(permutations(range(len(tags)), 2), key=lambda at: fit(at[0], 0) * fit(at[1], 1))
    return (source, target) if fit(source, 0) and fit(target, 1) else None


def _primary(tag: str) -> str:
    return tag.partition("-")[0]
