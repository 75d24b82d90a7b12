"""Folded target words as their language writes them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rarelex.core import Corpus, Dictionary, Translation, Vocabulary, fold
from rarelex.core.vocabulary import fold_all
from rarelex.language.forms import spelling

_SAMPLE = 20_000
_ENDING = 4


@dataclass(frozen=True)
class Casing:
    vocabularies: Sequence[Vocabulary]
    dictionary: Dictionary
    text: Corpus | None

    def __call__(self, answers: Sequence[Translation]) -> list[str]:
        """A dictionary entry is as the user spelt it, unless their dictionary is all in lower case."""
        keys = {part for answer in answers for part in (answer.target, *answer.target.split())}
        known: dict[str, str] = {}
        for vocabulary in reversed(self.vocabularies):
            rows = vocabulary.among(keys)
            known.update(zip(rows, vocabulary.words_at(np.fromiter(rows.values(), int)), strict=True))
        return [
            (answer.origin == "dictionary" and self._entries.get((fold(answer.source), answer.target)))
            or self._spelt(answer.target, answer.source, known)
            for answer in answers
        ]

    def _spelt(self, key: str, source: str, known: Mapping[str, str]) -> str:
        """A known word's usual spelling, a copy's as it was asked, and otherwise a guess."""
        if self.text is not None and (written := self.text.spelling(key)):
            return written
        if self.text is not None and self.text.lemmas and key in self.text.rows_by_lemma:
            return spelling(self.text, key)
        if key in self._entered:
            return self._entered[key]
        if key in known:
            return known[key].replace("_", " ")
        if key == fold(source):
            return source
        if " " in key:
            return " ".join(self._spelt(part, source, known) for part in key.split())
        endings = (key[-length:] for length in range(_ENDING, 1, -1))
        votes = next(filter(None, map(self._capitals.get, endings)), 0)
        return key.title() if votes > 0 else key

    @cached_property
    def _entries(self) -> dict[tuple[str, str], str]:
        sources, targets = self.dictionary.sources, self.dictionary.targets
        pairs = zip(fold_all(sources), fold_all(targets), strict=True)
        is_cased = any(target != target.lower() for target in targets)
        return dict(zip(pairs, targets, strict=True)) if is_cased else {}

    @cached_property
    def _entered(self) -> dict[str, str]:
        """The user's own capitals, unless a cased vocabulary knows the word."""
        cased = {fold(word): word for word in self.dictionary.targets if not word.islower()}
        known = self.vocabularies[0].among(cased) if self._capitals else {}
        return {key: word for key, word in cased.items() if key not in known}

    @cached_property
    def _capitals(self) -> Counter[str]:
        """For each ending, by how many the frequent words with a capital outnumber those without."""
        votes: Counter[str] = Counter()
        words = self.vocabularies[0].words_at(np.arange(min(_SAMPLE, len(self.vocabularies[0]))))
        if any(map(str.istitle, words)):
            for length in range(2, _ENDING + 1):
                votes.update(word[-length:] for word in words if word.istitle())
                votes.subtract(Counter(word[-length:] for word in words if word.islower()))
        return votes
