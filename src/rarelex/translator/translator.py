"""A fitted model."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar

from rarelex.alignment.texts import AlignedTexts
from rarelex.core import (
    Dictionary,
    RarelexError,
    Review,
    Supervision,
    Translation,
    Verdict,
    Vocabulary,
    progress,
)
from rarelex.core.parts import UNSTORED, Part
from rarelex.engine.threads import in_parallel, slices
from rarelex.language import Language
from rarelex.language.keys import keyed_review
from rarelex.mapping.space import Space
from rarelex.proposers.proposer import LanguagePair, Proposer
from rarelex.ranking.ranker import Ranker
from rarelex.store.folder import Folder, named_damage
from rarelex.store.state import put_together, taken_apart
from rarelex.store.termbase import Termbase
from rarelex.translator.answers import Answers
from rarelex.translator.casing import Casing
from rarelex.translator.settings import Settings

LONGEST_QUERY = 200
BATCH = 640
# Translating this many words takes about as long as verifying a large model's arrays.
_WORTH_VERIFYING = 100


@dataclass(frozen=True, eq=False, repr=False)
class Translator(Part):
    """A fitted model. Only `translate`, `save`, `load`, `without_text` and `info` are public.

    `entries` came with the seeds, and go to the termbase. `opened` is the folder that it was loaded from.
    """

    key: ClassVar[str] = "translator"
    pair: LanguagePair
    supervision: Supervision
    proposers: tuple[Proposer, ...]
    ranker: Ranker
    settings: Settings
    entries: tuple[Verdict, ...] = field(default=(), metadata=UNSTORED)
    opened: Folder | None = field(default=None, metadata=UNSTORED)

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
        self._check_request(k, min_confidence)
        results: dict[str, list[Translation]] = {
            w: [] for w in ([words] if isinstance(words, str) else words)
        }
        asked = [word for word in results if 0 < len(self.pair.query(word)) <= LONGEST_QUERY]
        if len(asked) >= _WORTH_VERIFYING:
            self.verify()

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
        """Write a model folder. A model there is replaced once this one is whole; its reviews stay."""
        from rarelex.store.saving import save  # Its libraries would slow every lookup.

        self.verify()
        verdicts, entries = [], list(self.entries)
        if self.opened:
            termbase = Termbase(self.opened.files.folder)
            verdicts, entries = [*self.opened.earlier, *self.opened.history], entries or termbase.seeds()
        save(taken_apart(self), Path(path), verdicts, entries)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Translator":
        """Open a model folder, memory-mapping its arrays, and apply the verdicts in its termbase."""
        folder = Folder.open(Path(path))
        with named_damage(Path(path)):
            model = put_together(folder.parts, cls.key)
            if not isinstance(model, cls):
                raise TypeError("it holds no translator")
        return replace(model, opened=folder).reviewed(Termbase(path).review(folder.earlier))

    def without_text(self) -> "Translator":
        """This model with none of the sentences that it was fitted on. It keeps their words and terms."""
        pair = replace(self.pair, texts=self.texts and self.texts.without_sentences())
        return replace(self, pair=pair, proposers=tuple(proposer.within(pair) for proposer in self.proposers))

    @cached_property
    def info(self) -> dict[str, Any]:
        settings, alignments = asdict(self.settings), [space.facts for space in self.spaces]
        del settings["passes"]
        implied = {"open_vocabulary": not self.settings.defaults.baseline, "kinds": list(self.settings.kinds)}
        return {
            "version": settings.pop("version"),
            "settings": settings | implied | {"retrieval": alignments[0]["retrieval"]},
            "signature": self.pair.signature,
            "languages": [language.code for language in self.languages],
            "alignments": alignments,
            "calibration": self.ranker.basis,
            "encoder": asdict(self.pair.encoded.encoder) if self.pair.encoded else None,
        }

    def reviewed(self, review: Review) -> "Translator":
        """With these verdicts applied to its answers. Learning from them is `jobs.learn.relearn`."""
        return replace(
            self, supervision=replace(self.supervision, review=keyed_review(review, self.languages))
        )

    def verify(self) -> None:
        """Check the large arrays, which loading does not read."""
        if self.opened:
            self.opened.files.verify()

    @property
    def spaces(self) -> tuple[Space, ...]:
        return self.pair.spaces

    @property
    def source(self) -> Vocabulary:
        return self.spaces[0].source.vocabulary

    @property
    def target(self) -> Vocabulary:
        return self.spaces[0].target.vocabulary

    @property
    def texts(self) -> AlignedTexts | None:
        return self.pair.texts

    @property
    def languages(self) -> tuple[Language, Language]:
        return self.pair.languages

    @property
    def dictionary(self) -> Dictionary:
        return self.supervision.dictionary

    @property
    def review(self) -> Review:
        return self.supervision.review

    def __repr__(self) -> str:
        return f"<Translator of {len(self.source):,} source and {len(self.target):,} target words>"

    def _check_request(self, k: int, min_confidence: float) -> None:
        if k < 1:
            raise RarelexError(f"k is {k}, but must be at least 1.")
        if not 0 <= min_confidence <= 1:
            raise RarelexError(f"min_confidence is {min_confidence}, but must lie between 0 and 1.")
        if min_confidence > 0 and not self.ranker.basis:
            raise RarelexError(
                "This model is not calibrated, so it has no confidence to filter on. "
                "Fit it again, with the default preset."
            )

    @cached_property
    def _answers(self) -> Answers:
        looks_up = not self.settings.defaults.baseline or self.review.accepted or self.review.rejected
        dictionary = self.dictionary if looks_up else Dictionary()
        return Answers(self.pair, self.proposers, self.ranker, dictionary, self.review)

    @cached_property
    def _spelling(self) -> Casing:
        vocabularies = [space.target.vocabulary for space in self.spaces]
        return Casing(vocabularies, self.dictionary, self.texts.target if self.texts else None)
