"""What a text shows of each of its words."""

from dataclasses import dataclass

import numpy as np

from rarelex.core import Corpus, Floats, Ints
from rarelex.core.corpus import is_plain
from rarelex.language import Language
from rarelex.language.segmentation import is_grammar
from rarelex.terms.grammar import by_shape, clause_ends, mean_by, nouns_company, standing_alone
from rarelex.terms.keyness import general_zipf, own_zipf

ALWAYS_FUNCTION, _MOSTLY_FUNCTION, _OFTEN_FUNCTION = 6.1, 5.6, 5.2
_LEAST_KEYNESS = 0.6
_NEVER_CLOSING, _NOUN_CLOSING, _VERB_CLOSING = 0.02, 0.12, 0.5
_CAPITALISED_NOUNS = 0.4
_LONGEST_WORD = 40


@dataclass(frozen=True)
class Words:
    """By vocabulary row: a number for its `lemma`, the `count` of all its forms, its general frequency, and
    the log ratio of the two. A `function` word may stand inside a term, and a `usable` one at its ends.
    `shape` says how much words that look like it behave as nouns, and `alone` is from `standing_alone`.

    By position: `before` and `after`, from `nouns_company`, and whether a clause `closes` there.
    """

    lemma: Ints
    count: Floats
    zipf: Floats
    keyness: Floats
    function: Ints
    usable: Ints
    shape: Floats
    alone: Floats
    before: Floats
    after: Floats
    closes: Ints
    nouns_have_capitals: bool

    @classmethod
    def of(cls, corpus: Corpus) -> "Words":
        keys, tokens = corpus.vocabulary.keys, corpus.tokens
        numbers: dict[str, int] = {}
        lemma = np.array([numbers.setdefault(lemma, len(numbers)) for lemma in corpus.lemmas or keys])
        seen = np.bincount(tokens, minlength=len(keys))
        count = np.bincount(lemma, seen)[lemma]
        own = own_zipf(count, seen[corpus.is_word].sum())
        closes, ends = clause_ends(corpus)
        closing = mean_by(tokens, closes, len(keys), 3)
        zipf = general_zipf(keys, corpus.lemmas or keys, own, language := Language(corpus.language))
        if language.zipf("a") is None:  # A common word that ends next to no clause is as common elsewhere.
            zipf = np.where((own >= ALWAYS_FUNCTION) & (closing < _NEVER_CLOSING), own, zipf)
        function, usable = _roles(corpus, zipf, own - zipf, closing)
        content = usable & ~function
        titled = np.array([word[0].isupper() for word in corpus.vocabulary.words])
        capitals = bool(seen[content & titled].sum() > _CAPITALISED_NOUNS * seen[content].sum())
        # Nouns often end a clause, but a verb that comes last in its sentence nearly always does.
        nouns = np.minimum(closing / _NOUN_CLOSING, 1) * (mean_by(tokens, ends, len(keys), 3) < _VERB_CLOSING)
        before, after = nouns_company(corpus, content, titled * 1.0 if capitals else nouns)
        shape = by_shape(corpus, mean_by(tokens, before + after, len(keys), 1), content & (seen > 1))
        if capitals:
            shape = np.where(titled, 0.5, -2.5)
        rows = lemma, count, zipf, own - zipf, function, usable, shape, standing_alone(corpus, content, lemma)
        return cls(*rows, before, after, closes, capitals)


def is_prose(word: str, spaced: bool = True) -> bool:
    """Not a number, a variable, an address or a name from code such as getValue or O_RDONLY."""
    if len(word) > 2 and word[-1].isdigit() and word[:-1].isalpha() and word[-3:-1].isupper():  # CO2, MP3
        return True
    if len(word) > _LONGEST_WORD or not is_plain(word) or word.endswith(("'", "’")):
        return False
    if word.lower() == word.upper():  # A script without capitals.
        return len(word) > 1 or not spaced
    if len(word) <= 3 and not word[1:].islower():  # PDF, kWh
        return len(word) > 1
    return len(word) > 2 and all(
        part[1:] == part[1:].lower() or part[:-1].isupper() for part in word.split("-")
    )


def _roles(corpus: Corpus, zipf: Floats, keyness: Floats, closing: Floats) -> tuple[Ints, Ints]:
    """A common word is a function word unless the text makes much of it, or it ends clauses."""
    always = (zipf >= ALWAYS_FUNCTION) & (keyness < 2 * _LEAST_KEYNESS)
    always |= np.array([is_grammar(key) for key in corpus.vocabulary.keys])
    likely = (zipf >= _OFTEN_FUNCTION) & (keyness < _LEAST_KEYNESS) & (closing < _NOUN_CLOSING)
    likely |= (zipf >= _MOSTLY_FUNCTION) & (closing < _NEVER_CLOSING)
    prose = np.array([is_prose(word, corpus.spaced) for word in corpus.vocabulary.words])
    return corpus.is_plain & (always | likely), prose & ~always
