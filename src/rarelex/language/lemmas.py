"""Dictionary forms, by simplemma (Barbaresi 2021)."""

from functools import lru_cache

from simplemma import strategies
from simplemma.strategies.dictionaries import LOW_MEMORY_DICTIONARY_FACTORY, DefaultDictionaryFactory
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from rarelex.core.vocabulary import LONGEST_TOKEN
from rarelex.language.splitting import LONGEST_LINK, SHORTEST_PART

_LISTED_AS = {"no": "nb", "hr": "hbs", "bs": "hbs", "sr": "hbs", "fil": "tl"}
_SHORTEST_HEAD = 4
# The frugal dictionaries also open faster, and Finnish takes 50 MB in place of 400.
_LISTED = strategies.DictionaryLookupStrategy(LOW_MEMORY_DICTIONARY_FACTORY)
# Without the library's search for affixes, which drops the second half of a compound.
_GUESSES = (
    strategies.HyphenRemovalStrategy(_LISTED),
    strategies.RulesStrategy(),
    strategies.PrefixDecompositionStrategy(dictionary_lookup=_LISTED),
)


@lru_cache(maxsize=1 << 17)
def lemma(word: str, code: str) -> str | None:
    code = _LISTED_AS.get(code, code)
    if code not in SUPPORTED_LANGUAGES or len(word) > LONGEST_TOKEN or not word[0].isalpha():
        return None
    if found := _LISTED.get_lemma(word, code) or _by_last_part(word, code):
        return found
    return next(filter(None, (guess.get_lemma(word, code) for guess in _GUESSES)), None)


def listed(code: str) -> tuple[list[str], list[str]]:
    forms: tuple[list[str], list[str]] = [], []
    if (code := _LISTED_AS.get(code, code)) in SUPPORTED_LANGUAGES:
        for form, base in DefaultDictionaryFactory(0).get_dictionary(code).items():
            forms[form.lower() == base.lower()].append(form)
    return forms


def _by_last_part(word: str, code: str) -> str | None:
    """A compound of two listed words inflects as the second does. Probablement is no form of mentir."""
    if not word.isalpha():
        return None
    for cut in range(SHORTEST_PART, len(word) - _SHORTEST_HEAD + 1):
        last = word[cut:].capitalize() if word[0].isupper() else word[cut:]
        head = _LISTED.exact_lemma(last, code)
        firsts = (word[: cut - link] for link in range(min(LONGEST_LINK, cut - SHORTEST_PART) + 1))
        if head and len(head) <= len(last) + 1 and any(_LISTED.get_lemma(first, code) for first in firsts):
            return word[:cut] + head
    return None
