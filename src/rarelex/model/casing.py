"""Folded target words as their language writes them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from rarelex.data import Corpus, Dictionary, Vocabulary, fold
from rarelex.data.vocabulary import fold_all

_SAMPLE = 20_000
_ENDING = 4


@dataclass(frozen=True)
class Casing:
    vocabularies: Sequence[Vocabulary]
    dictionary: Dictionary
    text: Corpus | None

    def __call__(self, key: str, source: str) -> str:
        """A known word's usual spelling, a copy's as it was asked, and otherwise a guess."""
        if self.text is not None and (written := self.text.spelling(key)):
            return written
        if key in self._entered:
            return self._entered[key]
        for vocabulary in self.vocabularies:
            if key in vocabulary:
                return vocabulary.words[vocabulary.rows[key]].replace("_", " ")
        if key == fold(source):
            return source
        if " " in key:
            return " ".join(self(part, source) for part in key.split())
        endings = (key[-length:] for length in range(_ENDING, 1, -1))
        votes = next(filter(None, map(self._capitals.get, endings)), 0)
        return key.title() if votes > 0 else key

    def entered(self, source: str, target: str) -> str:
        """A dictionary entry as the user spelt it, unless their dictionary is all in lower case."""
        return self._entries.get((source, target)) or self(target, source)

    @cached_property
    def _entries(self) -> dict[tuple[str, str], str]:
        sources, targets = self.dictionary.sources, self.dictionary.targets
        pairs = zip(fold_all(sources), fold_all(targets), strict=True)
        is_cased = any(target != target.lower() for target in targets)
        return dict(zip(pairs, targets, strict=True)) if is_cased else {}

    @cached_property
    def _entered(self) -> dict[str, str]:
        """The user's own capitals, unless a cased vocabulary knows the word."""
        known = self.vocabularies[0] if self._capitals else ()
        return {fold(w): w for w in self.dictionary.targets if not w.islower() and fold(w) not in known}

    @cached_property
    def _capitals(self) -> Counter[str]:
        """For each ending, by how many the frequent words with a capital outnumber those without."""
        votes: Counter[str] = Counter()
        words = self.vocabularies[0].words[:_SAMPLE]
        if any(map(str.istitle, words)):
            for length in range(2, _ENDING + 1):
                votes.update(word[-length:] for word in words if word.istitle())
                votes.subtract(Counter(word[-length:] for word in words if word.islower()))
        return votes
