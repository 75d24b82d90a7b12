"""Expressions of the target text that translate a term word for word. No sentence has to be matched."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import ClassVar, Self

import numpy as np

from rarelex.alignment.expressions import Expressions
from rarelex.alignment.texts import AlignedTexts
from rarelex.core import Candidates, Columns, Floats, Ints, Supervision
from rarelex.core.chances import Chances, best
from rarelex.language import Language
from rarelex.language.splitting import SEPARATORS, splits
from rarelex.proposers.context.word_index import WordIndex
from rarelex.proposers.parts.lexicon import Lexicon
from rarelex.proposers.proposer import LanguagePair, Opinion, Proposer

_TRANSLATIONS, _OFFERS = 8, 10
_SHORTEST_STEM, _ENDING = 4, 2
_UNCOVERED = 0.03
# The weights, in links, of what the lexicon guesses and of a link in sentences that are merely alike.
_GUESSED, _LOOSE = 1.5, 0.15


@dataclass(frozen=True, eq=False)
class Literal(Proposer):
    key: ClassVar[str] = "literal"
    origin: ClassVar[str] = "compound"
    texts: AlignedTexts
    expressions: Expressions
    index: WordIndex
    lexicon: Lexicon

    @classmethod
    def fit(cls, pair: LanguagePair, supervision: Supervision) -> list[Self]:
        if not pair.texts or not pair.texts.phrases:
            return []
        listed = pair.texts.phrases.target
        return [cls(pair.texts, listed, WordIndex.of(listed), Lexicon.of(pair, supervision))]

    def consult(self, queries: Sequence[str]) -> Opinion:
        readings = list(map(self._readings, queries))
        guesses = self.lexicon.translate(word for each in readings for words in each for word in words)
        translations = {word: self._translations(word, guessed) for word, guessed in guesses.items()}
        found = {word: self._search(chances) for word, chances in translations.items()}
        offers = [self._offer([[found[word] for word in words] for words in each]) for each in readings]
        return Opinion(offers, partial(self._score, readings, translations))

    def _readings(self, query: str) -> list[Sequence[str]]:
        """Its words, less the commonest, which often have no counterpart; and a compound's parts."""
        text = self.texts.source
        words = SEPARATORS.split(query) if text.spaced else Language(text.language).tokens(query)
        words = [word.strip() for word in words if word.strip()]
        parts = splits(query, text.vocabulary.rows)[:1] if len(words) == 1 else []
        rarer = [word for word in words if text.count(word) < self._common] or words
        return [each for each in (rarer, *(split for _, split in parts)) if each]

    def _translations(self, word: str, guessed: Chances) -> Chances:
        """Dictionary forms, from the links of all the word's forms and from the lexicon. The best gets 1."""
        source, target, counts = self.texts.source, self.texts.target, dict[str, float]()
        evidence = [(other, _GUESSED * chance) for other, chance in guessed.items()]
        for row in source.rows_by_lemma.get(source.lemma(word), ()):
            for table, worth in ((self.texts.pieces, 1), (self.texts.loose, _LOOSE)):
                for column, count in table.row(row, _TRANSLATIONS).items():
                    specific = min(1, 10 * count / table.column_totals[column]) ** 0.5
                    evidence.append((target.vocabulary.keys[column], worth * count * float(specific)))
        for other, count in evidence:
            counts[target.lemma(other)] = counts.get(target.lemma(other), 0) + count
        top = max(counts.values(), default=1)
        return {other: (n / top) ** 0.5 for other, n in best(counts, _TRANSLATIONS).items() if other.strip()}

    def _needle(self, translation: str) -> str:
        """What an expression holds if it has this word, inflected or inside a compound."""
        if not self.texts.target.spaced:
            return translation
        if len(translation) < _SHORTEST_STEM:
            return f" {translation} "
        return translation[: max(_SHORTEST_STEM, len(translation) - _ENDING)]

    def _search(self, translations: Chances) -> tuple[Ints, Floats, Floats]:
        """The searched expressions that hold a translation: their places, its chance, and its length."""
        chance, length = np.zeros((2, len(self.index.expressions)), np.float32)
        for translation, value in reversed(translations.items()):
            places = self.index.holding(self._needle(translation))
            chance[places], length[places] = value, len(translation)
        places = np.flatnonzero(chance)
        return places, chance[places], length[places]

    def _offer(self, readings: Sequence[Sequence[tuple[Ints, Floats, Floats]]]) -> dict[str, float]:
        scores: dict[int, float] = {}
        for found in reversed(readings):
            places = np.unique(np.concatenate([each[0] for each in found]))
            score, explained = np.zeros((2, len(places)))
            for holding, chance, length in found:
                at = np.searchsorted(places, holding)
                score[at] += np.log1p(chance / _UNCOVERED)
                explained[at] += length + 1
            expressions = self.index.expressions[places]
            score -= 4 * np.abs(np.log(explained / (self.index.letters[places] + 1)))
            score += len(found) * np.log(_UNCOVERED) + 0.15 * self.expressions.weight[expressions]
            top = np.argsort(-score, kind="stable")[:_OFFERS]
            scores |= zip(expressions[top].tolist(), score[top].tolist(), strict=True)
        return self.expressions.offers(best(scores, _OFFERS), self.texts.target)

    def _score(
        self, readings: Sequence[Sequence[Sequence[str]]], translations: dict[str, Chances], table: Candidates
    ) -> Columns:
        needles = {
            word: [(self._needle(other), chance, len(other) + 1) for other, chance in chances.items()]
            for word, chances in translations.items()
        }
        values = np.full((len(table), 4), np.nan, np.float32)
        for row, (target, query) in enumerate(zip(table.targets, table.owner.tolist(), strict=True)):
            line = f" {target} \n {self.texts.target.lemma(target)} "
            fits = [_fit(line, len(target), [needles[word] for word in words]) for words in readings[query]]
            values[row] = max(fits, default=np.nan)
        return dict(zip(("whole", "least", "mean", "explained"), values.T, strict=True))

    @cached_property
    def _common(self) -> float:
        return 0.008 * float(self.texts.source.counts.sum()) + 100


def _fit(line: str, letters: int, words: Sequence[Sequence[tuple[str, float, int]]]) -> tuple[float, ...]:
    """In all; the least and the mean chance of the words' translations; and their share of the letters."""
    held = [next((each for each in needles if each[0] in line), ("", 0.0, 0)) for needles in words]
    chances = [chance for _, chance, _ in held]
    mean, explained = sum(chances) / len(held), sum(length for _, _, length in set(held)) / (letters + 1)
    return mean * min(explained, 1 / max(explained, 1)) ** 2, min(chances), mean, explained
