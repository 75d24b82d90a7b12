"""From a batch of words to their candidates, best first."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from rarelex.core import Dictionary, Translation
from rarelex.proposers.pool import origins, pool
from rarelex.proposers.proposer import LanguagePair, Proposer
from rarelex.ranking.ranker import Ranker


@dataclass(frozen=True, eq=False)
class Answers:
    """A word's entries in `dictionary` come first. A `rejected` translation takes its other forms with it."""

    pair: LanguagePair
    proposers: Sequence[Proposer]
    ranker: Ranker
    dictionary: Dictionary
    rejected: Dictionary

    def __call__(self, words: Sequence[str], explain: bool) -> Iterator[Iterator[Translation]]:
        """Targets are still folded, and are made only as far as they are read."""
        table = pool(self.proposers, list(map(self.pair.query, words)))
        scores, chances = self.ranker.judge(table) if len(table) else (np.empty(0), None)
        reasons = self.ranker.reasons(table) if explain and len(table) else {}
        origin, order = origins(self.proposers, table), table.ordered(scores)
        entries = [self.dictionary.answers.get(key, []) for key in table.queries]
        attests = self._attester([*table.targets, *chain.from_iterable(entries)])
        sure = 1.0 if self.ranker.basis else None

        def answers(query: int) -> Iterator[Translation]:
            word, key = words[query], table.queries[query]
            rows = order[table.bounds[query] : table.bounds[query + 1]].tolist()
            top = float(scores[rows[0]]) if rows else 0.0
            for entry in entries[query]:
                yield Translation(word, 0, entry, top, sure, "dictionary", attests(entry))
            for row in rows:
                if (target := table.targets[row]) not in entries[query] and self._is_possible(key, target):
                    yield Translation(
                        source=word,
                        rank=0,
                        target=target,
                        score=float(scores[row]),
                        confidence=None if chances is None else float(chances[row]),
                        origin="copy" if target == key and origin[row] == "spelling" else origin[row],
                        attested=attests(target),
                        reasons=tuple((name, float(column[row])) for name, column in reasons.items()),
                    )

        return map(answers, range(len(words)))

    def _is_possible(self, source: str, target: str) -> bool:
        """A number or a symbol is not translated by a word, whatever lies near it in the space."""
        if not any(map(str.isalpha, source)) and any(map(str.isalpha, target)):
            return False
        refused, base = self.rejected.answers.get(source, ()), self.pair.target_lemma
        return not refused or base(target) not in map(base, refused)

    def _attester(self, keys: Sequence[str]) -> Callable[[str], bool]:
        """Says of each of these words whether the target language is known to have it."""
        known = {key for space in self.pair.spaces for key in space.target.vocabulary.among(keys)}
        texts = self.pair.texts
        return lambda key: key in known or bool(texts and texts.target.spelling(key))
