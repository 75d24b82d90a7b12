"""From a stream of paragraphs to a `Corpus`, at four bytes a token."""

import unicodedata
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable
from hashlib import blake2b
from itertools import count

import numpy as np

from rarelex.core import Ints, Vocabulary
from rarelex.core.corpus import Corpus, around_apostrophe, spans
from rarelex.language.endings import lemmas_of
from rarelex.language.language import Language

# A capital after punctuation or at the start of a sentence says little, so it only breaks ties.
_OPENING_WEIGHT = 0.01
_HOST_SHARE = 0.1
_FEWEST_HOSTS = 3
_UNKNOWN = Language()


def index_text(paragraphs: Iterable[str], language: Language = _UNKNOWN) -> Corpus:
    return index_documents([("", paragraphs)], language)


def index_documents(documents: Iterable[tuple[str, Iterable[str]]], language: Language = _UNKNOWN) -> Corpus:
    """From each document's name and paragraphs."""
    reader = _Reader(language)
    for name, paragraphs in documents:
        reader.read(name, paragraphs)
    forms, written, bounds = list(reader.numbers), np.asarray(reader.written), np.asarray(reader.bounds)
    digests = np.frombuffer(reader.digests, "<u8")
    forms, written, bounds = _detach_clitics(forms, written, bounds, language)
    keys = [language.fold(form.lstrip(" ")) for form in forms]
    totals = _totals(keys, written)
    ranked = sorted(totals, key=lambda key: (-totals[key], key))
    form_rows = Vocabulary(ranked).find(keys).astype(np.int32)
    spellings = _usual_spellings(forms, keys, written, bounds)
    # Sorting by digest drops repeated sentences and forgets the order of lines and files.
    _, distinct, repeats = np.unique(digests, return_index=True, return_counts=True)
    lengths = np.diff(bounds)[distinct]
    vocabulary = Vocabulary([spellings[key] for key in ranked], ranked)
    return Corpus(
        vocabulary,
        np.array([totals[key] for key in ranked], np.int64),
        forms,
        form_rows,
        written[spans(bounds[distinct], lengths)],
        np.concatenate([[0], np.cumsum(lengths)]),
        language=language.code,
        spaced=language.spaced,
        lemmas=lemmas_of(vocabulary, language),
        repeats=repeats.astype(np.int32),
        documents=reader.names,
        origins=np.searchsorted(reader.ends, distinct, side="right").astype(np.int32),
    )


class _Reader:
    """Gathers the forms, the form at each position, each sentence's bounds and digest, and the documents."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.numbers: defaultdict[str, int] = defaultdict(count().__next__)
        self.written, self.bounds, self.digests = array("i"), array("q", [0]), bytearray()
        self.names: list[str] = []
        self.ends: list[int] = []

    def read(self, name: str, paragraphs: Iterable[str]) -> None:
        for paragraph in paragraphs:
            for sentence in self.language.sentences(unicodedata.normalize("NFC", paragraph)):
                self.written.extend(map(self.numbers.__getitem__, self.language.tokens(sentence)))
                self.bounds.append(len(self.written))
                self.digests += blake2b(sentence.encode(), digest_size=8).digest()
        self.names.append(" ".join(name.encode(errors="replace").decode().splitlines()))
        self.ends.append(len(self.bounds) - 1)


def _totals(keys: list[str], written: Ints) -> Counter[str]:
    totals: Counter[str] = Counter()
    for key, seen in zip(keys, np.bincount(written, minlength=len(keys)).tolist(), strict=True):
        totals[key] += seen
    return totals


def _detach_clitics(
    forms: list[str], written: Ints, bounds: Ints, language: Language
) -> tuple[list[str], Ints, Ints]:
    """Cut l'eau and user's in two, as the text also has eau and user. Leave don't and об'єкт whole."""
    keys = [language.fold(form.lstrip(" ")) for form in forms]
    detachable = _detachable(_totals(keys, written), by_analogy=bool(language.code))
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    parts = np.full((len(forms), 2), -1, np.int32)
    for row, form in enumerate(forms):
        cut = around_apostrophe(form) if keys[row] in detachable else [form]
        parts[row, : len(cut)] = [numbers[part] for part in cut]
    doubled = np.flatnonzero((parts[:, 1] >= 0)[written])
    detached = np.insert(parts[written, 0], doubled + 1, parts[written[doubled], 1])
    return list(numbers), detached, bounds + np.searchsorted(doubled, bounds)


def _detachable(totals: Counter[str], by_analogy: bool) -> set[str]:
    """The words whose host also stands alone, and by analogy all others with the clitics of those."""
    cuts = {key: cut for key in totals if len(cut := around_apostrophe(key)) > 1}
    parts = {key: cut if cut[0][-1] == "'" else cut[::-1] for key, cut in cuts.items()}
    sure = {
        key
        for key, (_, host) in parts.items()
        if len(host) >= 3 and totals[host] >= _HOST_SHARE * totals[key]
    }
    hosts = Counter(parts[key][0] for key in sure)
    return sure | {key for key, (clitic, _) in parts.items() if by_analogy and hosts[clitic] >= _FEWEST_HOSTS}


def _usual_spellings(forms: list[str], keys: list[str], written: Ints, bounds: Ints) -> dict[str, str]:
    """Each key's commonest spelling right after another word."""
    is_word = np.array([form[-1].isalpha() for form in forms], dtype=bool)
    inside = np.roll(is_word[written], 1)
    inside[bounds[:-1]] = False
    votes = np.bincount(written[inside], minlength=len(forms))
    weights = votes + _OPENING_WEIGHT * np.bincount(written, minlength=len(forms))
    tally: Counter[tuple[str, str]] = Counter()
    for key, form, weight in zip(keys, forms, weights.tolist(), strict=True):
        tally[key, form.lstrip(" ")] += round(weight / _OPENING_WEIGHT)
    return dict(sorted(tally, key=lambda pair: (tally[pair], pair[1])))
