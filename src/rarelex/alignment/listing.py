"""Finding a text's expressions."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from rarelex.alignment.expressions import ALONE, COUNT, OPENING, SET_OFF, Expressions
from rarelex.core import Corpus, Floats, Ints, Vocabulary
from rarelex.core.vocabulary import is_word
from rarelex.language import Language
from rarelex.language.agreement import Agreement

LONGEST = 5
# A phrase must be seen twice, and once more for every so many tokens of the text.
_TOKENS_A_SIGHTING = 2_500_000
_COMMON, _COMMONEST, _SELDOM = 0.002, 0.008, 0.02


class Listing(NamedTuple):
    """`at[n - 1, p]` is the form of the n words from position p on, or -1. Marks part a word from the one
    before it where it `opens`, and from the next where it `closes`."""

    expressions: Expressions
    at: Ints
    opens: Ints
    closes: Ints


def list_expressions(text: Corpus) -> Listing:
    usable = np.array([is_word(k) and any(map(str.isalpha, k)) for k in text.vocabulary.keys])[text.tokens]
    opens, closes = np.roll(~text.is_word[text.tokens], 1), np.roll(~text.is_word[text.tokens], -1)
    opens[text.bounds[:-1]] = closes[text.bounds[1:] - 1] = True
    at, numbers = np.full((LONGEST, len(opens)), -1, np.int32), dict[str, int]()
    starts: list[int] = []
    lengths: list[int] = []
    language = Language(text.language)
    for length, places, forms in _runs(text, usable, opens, closes):
        _, first, forms = np.unique(forms, return_index=True, return_inverse=True)
        found = []
        for start in places[first].tolist():
            found.append(
                numbers.setdefault(language.join([text.key_at(start, start + length)]), len(numbers))
            )
            if found[-1] == len(starts):
                starts.append(start)
                lengths.append(length)
        at[length - 1, places] = np.array(found, np.int32)[forms]
    uses = _uses(text, at, opens, closes, len(numbers))
    expressions, order = _grouped(text, list(numbers), uses, at, np.array(starts), np.array(lengths))
    return Listing(expressions, np.append(np.argsort(order), -1).astype(np.int32)[at], opens, closes)


def _runs(text: Corpus, usable: Ints, opens: Ints, closes: Ints) -> Iterator[tuple[int, Ints, Ints]]:
    """For each length, the positions of the runs worth listing, and numbers that tell their forms apart.

    A phrase is listed if marks set it off, or if it recurs in any form and no function word ends it.
    """
    tokens, size, numbers = text.tokens, len(text.vocabulary), dict[str, int]()
    lemmas = np.array([numbers.setdefault(key, len(numbers)) for key in text.lemmas or text.vocabulary.keys])
    seen = np.bincount(tokens, minlength=size)
    opening, closing = (np.bincount(tokens, edge, size) / np.maximum(seen, 1) for edge in (opens, closes))
    share = seen / max(len(tokens), 1)
    never_last = (share > _COMMON) & (closing < _SELDOM)
    never_first = ((share > _COMMON) & (opening < _SELDOM / 2)) | ((share > _COMMONEST) & never_last)
    places = np.flatnonzero(usable)
    forms, groups = tokens[places].astype(np.int64), lemmas[tokens[places]]
    yield 1, places, forms
    for length in range(2, LONGEST + 1):
        going = ~closes[places + length - 2]
        going[going] = usable[places[going] + length - 1]
        places, last = places[going], tokens[places[going] + length - 1]
        forms = np.unique(forms[going] * size + last, return_inverse=True)[1]
        _, groups, counts = np.unique(groups[going] * size + lemmas[last], False, True, True)
        recurs = counts[groups] >= 2 + len(tokens) // _TOKENS_A_SIGHTING
        set_off = np.bincount(groups, opens[places] & closes[places + length - 1])[groups]
        listed = (set_off > len(tokens) // _TOKENS_A_SIGHTING) | (
            recurs & ~never_first[tokens[places]] & ~never_last[last]
        )
        yield length, places[listed], forms[listed]
        places, forms, groups = (each[recurs | opens[places]] for each in (places, forms, groups))


def _uses(text: Corpus, at: Ints, opens: Ints, closes: Ints, size: int) -> Ints:
    capital = np.array([form.lstrip(" ")[:1].isupper() for form in text.forms])[text.written] & ~opens
    uses = np.zeros((size, 6), np.int32)
    for length, forms in enumerate(at, 1):
        places = np.flatnonzero(forms >= 0)
        before, after, sentences = opens[places], closes[places + length - 1], text.sentence_at(places)
        alone = (np.diff(text.bounds)[sentences] == length) * text.repeats[sentences]
        for column, marks in enumerate((None, alone, before & after, before, after, capital[places])):
            uses[:, column] += np.bincount(forms[places], marks, size).astype(np.int32)
    return uses


def _grouped(
    text: Corpus, keys: list[str], uses: Ints, at: Ints, starts: Ints, lengths: Ints
) -> tuple[Expressions, Ints]:
    """Also gives the order of the forms. Headings and subjects show the form that a glossary wants."""
    numbers: dict[str, int] = {}
    owners = np.array([numbers.setdefault(text.lemma(key), len(numbers)) for key in keys], np.int64)
    lemmas = list(numbers)
    plain = [sum(map(str.__eq__, k.split(), lemmas[o].split())) for k, o in zip(keys, owners, strict=True)]
    merit = np.log1p(uses[:, [COUNT, OPENING, SET_OFF]]) @ [0.5, 0.7, 0.7] + 2 * np.sqrt(plain)
    order = np.lexsort((-merit, owners))
    bounds = np.searchsorted(owners[order], np.arange(len(lemmas) + 1))
    nested = _nested(at, owners, np.bincount(owners, uses[:, COUNT]).astype(float), starts, lengths)
    forms, sizes = [keys[row] for row in order.tolist()], lengths[order[bounds[:-1]]].astype(np.int8)
    standing = np.minimum(uses[:, ALONE], 1) + 0.4 * np.log1p(uses[:, SET_OFF])
    headings = np.flatnonzero(standing * (lengths > 1) * (lengths < LONGEST) * text.spaced).tolist()
    agreement = Agreement.fit(((keys[row], standing.item(row)) for row in headings), text)
    names = Vocabulary(lemmas, lemmas), bounds, Vocabulary(forms, forms)
    return Expressions(*names, uses[order], sizes, nested, agreement), order


def _nested(at: Ints, owners: Ints, counts: Floats, starts: Ints, lengths: Ints) -> Floats:
    largest, longer = np.zeros(len(counts)), np.flatnonzero(lengths > 1)
    for dropped in (1, 2):
        longer = longer[lengths[longer] > dropped]
        for offset in (0, dropped):
            inner = at[lengths[longer] - 1 - dropped, starts[longer] + offset]
            np.maximum.at(largest, owners[inner[inner >= 0]], counts[owners[longer[inner >= 0]]])
    nested: Floats = np.minimum(largest / (counts + 0.5), 1).astype(np.float32)
    return nested
