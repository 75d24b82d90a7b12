"""From a batch of words to their candidates, best first."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice

import numpy as np

from rarelex.core import Dictionary, Review, Translation
from rarelex.proposers.pool import origins, pool
from rarelex.proposers.proposer import LanguagePair, Proposer
from rarelex.ranking.ranker import Ranker
from rarelex.translator.entries import doubted, is_doubtful

_RIVALS = 3


@dataclass(frozen=True, eq=False)
class Answers:
    """A word's entries in `dictionary` come first. A rejected translation takes its other forms with it."""

    pair: LanguagePair
    proposers: Sequence[Proposer]
    ranker: Ranker
    dictionary: Dictionary
    review: Review

    def __call__(self, words: Sequence[str], explain: bool) -> Iterator[Iterator[Translation]]:
        """Targets are still folded, and are made only as far as they are read."""
        table = pool(self.proposers, list(map(self.pair.query, words)))
        scores, chances = self.ranker.judge(table) if len(table) else (np.empty(0), None)
        reasons = self.ranker.reasons(table) if explain and len(table) else {}
        origin, order = origins(self.proposers, table), table.ordered(scores)
        entries = [self.dictionary.answers.get(key, []) for key in table.queries]
        attests = self._attester([*table.targets, *chain.from_iterable(entries)])

        def candidate(word: str, row: int) -> Translation:
            target = table.targets[row]
            return Translation(
                source=word,
                rank=0,
                target=target,
                score=float(scores[row]),
                confidence=None if chances is None else float(chances[row]),
                origin="copy" if target == table.sources[row] and origin[row] == "spelling" else origin[row],
                attested=attests(target),
                reasons=tuple((name, float(column[row])) for name, column in reasons.items()),
            )

        def answers(query: int) -> Iterator[Translation]:
            word, key, targets = words[query], table.queries[query], table.targets
            rows = order[table.bounds[query] : table.bounds[query + 1]].tolist()
            others = (
                r for r in rows if targets[r] not in entries[query] and self._is_possible(key, targets[r])
            )
            found = (candidate(word, row) for row in others)
            if not entries[query]:
                return found
            top, sure = float(scores[rows[0]]) if rows else 0.0, 1.0 if self.ranker.basis else None
            given = [Translation(word, 0, e, top, sure, "dictionary", attests(e)) for e in entries[query]]
            support = {} if chances is None else {targets[row]: float(chances[row]) for row in rows}
            return self._led_by(given, key, support, found)

        return map(answers, range(len(words)))

    def _led_by(
        self, given: list[Translation], key: str, support: dict[str, float], found: Iterator[Translation]
    ) -> Iterator[Translation]:
        """An entry that seems misspelt comes after the best of the others."""
        if not self.ranker.doubts_seeds:
            return chain(given, found)
        rivals, accepted = list(islice(found, _RIVALS)), self.review.accepted.answers.get(key, ())
        language = self.pair.languages[1]
        given = [
            e if e.target in accepted else doubted(e, support.get(e.target, 0), rivals, language)
            for e in given
        ]
        trusted = [entry for entry in given if not is_doubtful(entry)]
        return chain(trusted, rivals[:1], filter(is_doubtful, given), rivals[1:], found)

    def _is_possible(self, source: str, target: str) -> bool:
        """A number or a symbol is not translated by a word, whatever lies near it in the space."""
        if not any(map(str.isalpha, source)) and any(map(str.isalpha, target)):
            return False
        refused, base = self.review.rejected.answers.get(source, ()), self.pair.target_lemma
        return not refused or base(target) not in map(base, refused)

    def _attester(self, keys: Sequence[str]) -> Callable[[str], bool]:
        """Says of each of these words whether the target language is known to have it."""
        known = {key for space in self.pair.spaces for key in space.target.vocabulary.among(keys)}
        if (texts := self.pair.texts) is None:
            return known.__contains__
        lemmas = texts.target.rows_by_lemma if texts.target.lemmas else {}
        return lambda key: key in known or key in lemmas or bool(texts.target.spelling(key))
