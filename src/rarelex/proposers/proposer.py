"""What every proposer is given, and what it gives."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple, Self

from rarelex.alignment.texts import TRANSLATED_ENOUGH, AlignedTexts
from rarelex.core import Candidates, Columns, RarelexError, Supervision
from rarelex.core.parts import Part
from rarelex.language import Language
from rarelex.language.keys import key_of
from rarelex.mapping.space import Space
from rarelex.proposers.encoder.terms import EncodedTerms


@dataclass(frozen=True, eq=False)
class LanguagePair(Part):
    """The two languages, aligned: their vectors in shared spaces and, if there were any, their texts.

    `encoded` has the texts' terms in a pretrained encoder's space. `signature` is a digest of the inputs.
    """

    key: ClassVar[str] = "language pair"
    spaces: tuple[Space, ...]
    texts: AlignedTexts | None = None
    languages: tuple[Language, Language] = (Language(), Language())
    signature: str = ""
    encoded: EncodedTerms | None = None

    @property
    def space(self) -> Space:
        """The first whose mapping worked."""
        return next((space for space in self.spaces if space.worked), self.spaces[0])

    @property
    def useful_spaces(self) -> list[Space]:
        """The main one first. A failed mapping is noise, but beside texts the ranker can tell how much."""
        useful = [space for space in self.spaces if space.worked or self.texts]
        return sorted(useful, key=lambda space: not space.worked)

    @property
    def has_failed(self) -> bool:
        """Whether neither a mapping, nor matched sentences, nor an encoder joins the two languages."""
        phrases = self.texts.phrases if self.texts else None
        is_matched = phrases is not None and max(phrases.translated) >= TRANSLATED_ENOUGH
        return not (self.space.worked or is_matched or self.encoded)

    @property
    def predates_shipped_ranker(self) -> bool:
        """Texts that were aligned in format 1 lack the phrases that it relies on."""
        return self.texts is not None and self.texts.phrases is None

    def query(self, word: object) -> str:
        """The key of a word as a user gave it."""
        if not isinstance(word, str):
            raise RarelexError(f"Only strings can be translated, not {word!r}.")
        return key_of(word, self.languages[0])

    def target_lemma(self, key: str) -> str:
        """What all forms of a folded target term have in common."""
        if self.texts:
            return self.texts.target.lemma(key)
        return " ".join(map(self.languages[1].lemma, key.split()))

    def hiding(self, sources: Collection[str], targets: Collection[str]) -> "LanguagePair":
        """As if these words had no vectors."""
        return replace(self, spaces=tuple(space.hiding(sources, targets) for space in self.spaces))


class Opinion(NamedTuple):
    """What a proposer makes of a batch of queries.

    `offers` has, for each query, the proposer's own candidates and their scores, best first. `score` gives
    its columns for the pooled table, which holds the other proposers' candidates too.
    """

    offers: Sequence[Mapping[str, float]]
    score: Callable[[Candidates], Columns] = lambda table: {}


class Proposer(Part):
    """A source of candidates. Its `key` also names its columns, and users see its `origin`."""

    origin: ClassVar[str]

    @classmethod
    def fit(cls, pair: LanguagePair, supervision: Supervision) -> Sequence[Self]:
        """One proposer; one for each space; or none, if what it needs is not there."""
        raise NotImplementedError

    def consult(self, queries: Sequence[str]) -> Opinion:
        """Queries and candidates are folded. An opinion never depends on the rest of the batch."""
        raise NotImplementedError

    def within(self, pair: LanguagePair) -> Self:
        """The same proposer, for a copy of its pair that has lost its sentences."""
        return replace(self, texts=pair.texts) if hasattr(self, "texts") else self  # type: ignore[type-var]
