"""The dictionary form of each word of a text: from the library, or else from the text's own endings."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from rapidfuzz.distance import Prefix

from rarelex.core import Vocabulary
from rarelex.core.corpus import is_plain
from rarelex.language.language import Language

_SAMPLE = 15_000
_SHORTEST_STEM = 4
_LONGEST_ENDING = 3
_MOST_FORMS = 30
_FEWEST_STEMS = 5
_RAREST_SHARE = 0.2
_COMMON_ENDINGS = 20
_STACKED = 0.3
_CLUES = (5, 4, 3)
_LEAST_AGREEMENT = 0.15

_Change = tuple[str, str]


def lemmas_of(vocabulary: Vocabulary, language: Language) -> list[str]:
    keys = list(vocabulary.keys)
    if not language.spaced:
        return keys
    pairs = zip(keys, vocabulary.words, strict=True)
    plain = {key: word for key, word in pairs if is_plain(key) and " " not in key}
    known = {key: lemma for key, word in plain.items() if (lemma := language.known_lemma(word))}
    unknown = [key for key, word in plain.items() if key not in known and not (known and word.isupper())]
    found = known | _by_analogy(unknown, known) if known else _by_alternation(unknown)
    if known:
        found |= _derived(found)
    # Setting is a form of set, but stays itself if the text has settings.
    heads = {lemma for key, lemma in found.items() if lemma != key}
    return [key if key in heads else found.get(key, key) for key in keys]


def _derived(lemmas: dict[str, str]) -> dict[str, str]:
    """The library may take a word back to its root, as Turkish bağlayıcı (connector) to bağla (connect).

    But a word is a stem of its own if it takes an ending that otherwise stands only right after a stem.
    """
    tails = Counter(word[len(lemma) :] for word, lemma in lemmas.items() if word.startswith(lemma))
    common = [tail for tail, _ in tails.most_common(_COMMON_ENDINGS) if tail]
    first = [
        ending
        for ending in common
        if len(ending) > 2 and sum(tails[other + ending] for other in common) < _STACKED * tails[ending]
    ]
    stems = {(word, lemmas[word + end]) for word in lemmas for end in first if word + end in lemmas}
    return {
        word: word[:stop]
        for word, root in lemmas.items()
        for stop in range(len(root) + 1, len(word) + 1)
        if (word[:stop], root) in stems
    }


def _by_analogy(words: Sequence[str], known: dict[str, str]) -> dict[str, str]:
    """A word changes as the known words that end like it do, if that unites it with another of the text."""
    votes: defaultdict[str, Counter[_Change]] = defaultdict(Counter)
    for word, lemma in known.items():
        stem = Prefix.similarity(word, lemma)
        for clue in _CLUES:
            if len(word) - stem <= clue < len(word):
                votes[word[-clue:]][word[stem:], lemma[stem:]] += 1
    guesses = {word: _guesses(word, votes) for word in words}
    forms = Counter(lemma for word in words for lemma in {word, *guesses[word]}) + Counter(known.values())
    best = {
        word: max(found, key=lambda lemma: (forms[lemma], lemma)) for word, found in guesses.items() if found
    }
    return {word: lemma for word, lemma in best.items() if forms[lemma] > 1}


def _guesses(word: str, votes: Mapping[str, Counter[_Change]]) -> list[str]:
    """By the longest ending that enough known words share with it, likeliest first."""
    tallies = (votes.get(word[-clue:], Counter()) for clue in _CLUES)
    tally = next((tally for tally in tallies if tally.total() >= _FEWEST_STEMS), Counter())
    return [
        word.removesuffix(old) + new
        for (old, new), count in tally.most_common()
        if count >= _LEAST_AGREEMENT * tally.total() and len(word) - len(old) >= _SHORTEST_STEM
    ]


def _by_alternation(words: Sequence[str]) -> dict[str, str]:
    """Two endings that many stems take are inflections. A word's shortest, then commonest, form names it."""
    by_stem: defaultdict[str, list[str]] = defaultdict(list)
    for word in words:
        for stem, ending in _cuts(word):
            by_stem[stem].append(ending)
    rank = {word: (len(word), row) for row, word in enumerate(words)}
    pairs: defaultdict[_Change, list[str]] = defaultdict(list)
    for stem, endings in by_stem.items():
        for one, other in combinations(sorted(endings[:_MOST_FORMS]), 2):
            if one[:1] != other[:1]:
                pairs[one, other].append(stem)
    usage = {
        change: sum(rank[stem + change[0]][1] < _SAMPLE for stem in stems) for change, stems in pairs.items()
    }
    fewest = max(_FEWEST_STEMS, _RAREST_SHARE * max(usage.values(), default=0))
    lemmas: dict[str, str] = {}
    for change in (change for change in pairs if usage[change] >= fewest):
        for stem in pairs[change]:
            base, form = sorted((stem + ending for ending in change), key=rank.__getitem__)
            lemmas[form] = min(base, lemmas.get(form, base), key=rank.__getitem__)
    for form in sorted(lemmas, key=rank.__getitem__):
        lemmas[form] = lemmas.get(lemmas[form], lemmas[form])
    return lemmas


def _cuts(word: str) -> Iterator[tuple[str, str]]:
    """A stem is measured in letters, of which a Korean syllable has two or three."""
    for cut in range(max(2, len(word) - _LONGEST_ENDING), len(word) + 1):
        if len(unicodedata.normalize("NFD", word[:cut])) >= _SHORTEST_STEM:
            yield word[:cut], word[cut:]
