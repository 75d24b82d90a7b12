"""A fitted model."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from rarelex.core import Dictionary, Lessons, Proposer, RarelexError, Translation, Vocabulary, fold, progress
from rarelex.engine.threads import in_parallel, slices
from rarelex.proposers import Context, Space, origins, pool
from rarelex.ranking import Ranker
from rarelex.store import folder
from rarelex.translator.casing import Casing
from rarelex.translator.parts import PARTS

LONGEST_QUERY = 200
BATCH = 640
# They come along with words that are pasted from documents.
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\ufeff"))


@dataclass(frozen=True, eq=False, repr=False)
class Translator:
    """A fitted model. Only `translate`, `save`, `load`, `without_text` and `info` are public."""

    spaces: tuple[Space, ...]
    proposers: tuple[Proposer, ...]
    ranker: Ranker
    dictionary: Dictionary
    lessons: Lessons
    info: dict[str, Any]
    looks_up: bool = False
    rejected: Dictionary = field(default_factory=Dictionary)

    @property
    def source(self) -> Vocabulary:
        return self.spaces[0].source.vocabulary

    @property
    def target(self) -> Vocabulary:
        return self.spaces[0].target.vocabulary

    @property
    def context(self) -> Context | None:
        return next((proposer for proposer in self.proposers if isinstance(proposer, Context)), None)

    def without_text(self) -> "Translator":
        """This model with none of the sentences that it was fitted on. It keeps their words and terms."""
        stripped = (p.without_sentences() if isinstance(p, Context) else p for p in self.proposers)
        return replace(self, proposers=tuple(stripped))

    def translate(
        self,
        words: str | Iterable[str],
        k: int = 5,
        *,
        min_confidence: float = 0.0,
        attested_only: bool = False,
        explain: bool = False,
    ) -> dict[str, list[Translation]]:
        """Each word's k best translations, under the word as given; an empty list where there is none.

        `attested_only` leaves out words that the target vocabulary lacks. `explain` fills `reasons`.
        """
        if k < 1:
            raise RarelexError(f"k is {k}, but must be at least 1.")
        if not 0 <= min_confidence <= 1:
            raise RarelexError(f"min_confidence is {min_confidence}, but must lie between 0 and 1.")
        if min_confidence > 0 and not self.info.get("calibration"):
            raise RarelexError(
                "This model is not calibrated, so it has no confidence to filter on. "
                "Fit the default preset with a dictionary of at least a few hundred words."
            )
        results: dict[str, list[Translation]] = {
            w: [] for w in ([words] if isinstance(words, str) else words)
        }
        asked = [word for word in results if 0 < len(_query(word)) <= LONGEST_QUERY]

        def is_wanted(answer: Translation) -> bool:
            return (answer.attested or not attested_only) and (answer.confidence or 0) >= min_confidence

        def best(part: slice) -> dict[str, list[Translation]]:
            found = self._answers(asked[part], explain)
            kept = [answer for each in found for answer in islice(filter(is_wanted, each), k)]
            ranked: dict[str, list[Translation]] = {word: [] for word in asked[part]}
            for answer, target in zip(kept, self._spelling(kept), strict=True):
                earlier = ranked[answer.source]
                earlier.append(replace(answer, rank=len(earlier) + 1, target=target))
            return ranked

        with progress("Translating", len(asked)) as advance:
            for answers in in_parallel(best, slices(len(asked), BATCH)):
                results |= answers
                advance(len(answers))
        return results

    def save(self, path: str | PathLike[str]) -> None:
        """Write a model folder. An earlier model there is replaced only once the new one is whole."""
        folder.save(self, Path(path), _CLASSES)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Translator":
        """Open a model folder, memory-mapping its arrays."""
        model = folder.load(Path(path), _CLASSES)
        if not isinstance(model, cls):
            raise RarelexError(f"The model {path} is damaged (it holds no translator).")
        return model

    def __repr__(self) -> str:
        return f"<Translator of {len(self.source):,} source and {len(self.target):,} target words>"

    def _answers(self, words: Sequence[str], explain: bool) -> Iterator[Iterator[Translation]]:
        """Each word's candidates, folded and best first, made only as far as they are read."""
        table = pool(self.proposers, list(map(_query, words)))
        scores, chances = self.ranker.judge(table) if len(table) else (np.empty(0), None)
        reasons = self.ranker.reasons(table) if explain and len(table) else {}
        origin, order = origins(self.proposers, table), np.lexsort((-scores, table.owner))
        entries = [self.dictionary.answers.get(key, []) if self.looks_up else [] for key in table.queries]
        attests = self._attester([*table.targets, *chain.from_iterable(entries)])
        sure = 1.0 if self.info.get("calibration") else None

        def answers(query: int) -> Iterator[Translation]:
            word, key = words[query], table.queries[query]
            rows = order[table.bounds[query] : table.bounds[query + 1]].tolist()
            top = float(scores[rows[0]]) if rows else 0.0
            for entry in entries[query]:
                yield Translation(word, 0, entry, top, sure, "dictionary", attests(entry))
            taken = {*entries[query], *self.rejected.answers.get(key, ())}
            for row in rows:
                if (target := table.targets[row]) not in taken and _is_possible(key, target):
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

    def _attester(self, keys: Sequence[str]) -> Callable[[str], bool]:
        """Says of each of these words whether the target language is known to have it."""
        known = {key for space in self.spaces for key in space.target.vocabulary.among(keys)}
        return lambda key: key in known or bool(self.context and self.context.target.spelling(key))

    @cached_property
    def _spelling(self) -> Casing:
        vocabularies = [space.target.vocabulary for space in self.spaces]
        return Casing(vocabularies, self.dictionary, self.context.target if self.context else None)


def _query(word: object) -> str:
    if not isinstance(word, str):
        raise RarelexError(f"Only strings can be translated, not {word!r}.")
    return " ".join(fold(word).translate(_INVISIBLE).split())


def _is_possible(source: str, target: str) -> bool:
    """A number or a symbol is not translated by a word, whatever lies near it in the space."""
    return any(map(str.isalpha, source)) or not any(map(str.isalpha, target))


_CLASSES = PARTS | {"Translator": Translator}
