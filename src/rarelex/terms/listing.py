"""A text's terms, each with all of its forms, in the order of their importance."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rarelex.core import Corpus
from rarelex.language import Language
from rarelex.language.forms import citation, forms_of, spelling
from rarelex.language.keys import key_of
from rarelex.terms.variants import acronyms, variant_key

_LOOKED_AT = 40
_LOWER_SHARE = 0.15
_PLAIN_SHARE = 0.1


@dataclass(frozen=True)
class Term:
    """A term in its dictionary form, and its other `forms` in the text, commonest first.

    `count` is that of all forms together. `score` orders one text's terms, from 1 down.
    """

    term: str
    count: int
    score: float
    forms: tuple[str, ...] = ()


class TermList:
    """The terms of a corpus whose `termhood` is filled."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        self.forms: dict[str, dict[str, int]] = {}
        self.scores: dict[str, float] = {}
        keys = [*corpus.vocabulary.keys, *corpus.phrases.keys]
        counts = [*corpus.counts.tolist(), *corpus.phrase_counts.tolist()]
        for form, count, score in zip(keys, counts, corpus.termhood.tolist(), strict=True):
            if score > 0:
                key = variant_key(corpus, form)
                self.forms.setdefault(key, {})[form] = count
                self.scores[key] = max(score, self.scores.get(key, 0))
        self.acronyms = {variant_key(corpus, short): long for short, long in acronyms(corpus).items()}
        for short, long in self.acronyms.items():
            self._join(short, long)

    def ranked(
        self, least: int | None = None, most: int | None = None, without: Iterable[str] = ()
    ) -> Iterator[Term]:
        """Those that the text has at `least` and at `most` so often, `without` these in any form."""
        language = Language(self.corpus.language)
        unwanted = {variant_key(self.corpus, key_of(term, language)) for term in without}
        unwanted |= {
            variant_key(self.corpus, long) for short, long in self.acronyms.items() if short in unwanted
        }
        best = max(self.scores.values(), default=1)
        for key in sorted(self.scores.keys() - unwanted, key=lambda key: (-self.scores[key], key)):
            count = sum(self.forms[key].values())
            if (least or 0) <= count and (most is None or count <= most):
                yield self._term(self.forms[key], self.scores[key] / best)

    def _join(self, short: str, long_form: str) -> None:
        long = variant_key(self.corpus, long_form)
        if short in self.forms and short != long:
            forms = self.forms.setdefault(long, {})
            forms.setdefault(long_form, sum(forms_of(self.corpus, long_form).values()))
            forms |= self.forms.pop(short)
            self.scores[long] = max(self.scores.pop(short), self.scores.get(long, 0))

    def _term(self, forms: dict[str, int], score: float) -> Term:
        """It is named after the commonest of its variants."""
        variants: dict[str, dict[str, int]] = {}
        for form, count in forms.items():
            variants.setdefault(self.corpus.lemma(form), {})[form] = count
        name = self._name(max(variants.values(), key=lambda seen: sum(seen.values())))
        others = sorted(forms.keys() - {name}, key=lambda form: (-forms[form], form))
        spelt = [self._spelling(form) for form in (name, *others)]
        return Term(spelt[0], sum(forms.values()), score, tuple(spelt[1:]))

    def _name(self, seen: dict[str, int]) -> str:
        """The plainest form of a phrase wins if it is in real use. Non-rotating has no plain form."""
        commonest = max(seen, key=lambda form: (seen[form], form))
        lemma = self.corpus.lemma(commonest)
        if seen.get(lemma, 0) >= _PLAIN_SHARE * sum(seen.values()):
            return lemma
        if "-" in lemma and spelling(self.corpus, commonest).islower() and " " not in lemma:
            return commonest
        return citation(self.corpus, seen)

    def _spelling(self, form: str) -> str:
        """Headings and menus capitalise ordinary words, so lower case wins if it is in real use."""
        usual = spelling(self.corpus, form)
        if usual == form or not usual.istitle():
            return usual
        starts, length = self.corpus.occurrences(form)[:_LOOKED_AT].tolist(), len(self.corpus.rows_of(form))
        lower = [text for start in starts if (text := self.corpus.quote(start, start + length)).islower()]
        return lower[0] if len(lower) > _LOWER_SHARE * len(starts) else usual
