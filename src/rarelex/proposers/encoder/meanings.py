"""The target text's terms that lie nearest in a pretrained encoder's space."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise
from typing import ClassVar, Self

import numpy as np

from rarelex.alignment.phrase_table import PhraseTable
from rarelex.alignment.texts import AlignedTexts
from rarelex.core import Candidates, Columns, Floats, RarelexError, Supervision, unit, warn
from rarelex.proposers.encoder.terms import EncodedTerms, as_written
from rarelex.proposers.proposer import LanguagePair, Opinion, Proposer
from rarelex.retrieval import Search

_OFFERS, _NEIGHBOURS = 16, 10


@dataclass(frozen=True, eq=False)
class Meanings(Proposer):
    key: ClassVar[str] = "encoder"
    origin: ClassVar[str] = "encoder"
    texts: AlignedTexts
    table: PhraseTable
    terms: EncodedTerms

    @classmethod
    def fit(cls, pair: LanguagePair, supervision: Supervision) -> list[Self]:
        texts = pair.texts
        return [cls(texts, texts.phrases, pair.encoded)] if texts and texts.phrases and pair.encoded else []

    def consult(self, queries: Sequence[str]) -> Opinion:
        vectors = self._vectors(queries)
        rows, scores = self._search.best(vectors, _OFFERS)
        offers = [
            self.table.target.offers(dict(zip(found, values, strict=True)), self.texts.target)
            if known
            else {}
            for found, values, known in zip(
                self.terms.target.expressions[rows].tolist(),
                scores.tolist(),
                np.count_nonzero(vectors, axis=1).tolist(),
                strict=True,
            )
        ]
        crowding = (scores + self._search.penalty[rows])[:, :_NEIGHBOURS].mean(axis=1)
        return Opinion(offers, partial(self._score, vectors, crowding))

    def _vectors(self, queries: Sequence[str]) -> Floats:
        """The encoder is loaded only for terms that `fit` did not embed. Without it they get zero."""
        source = self.terms.source
        rows = source.rows_of(self.table.source.find(queries, self.texts.source)[1])
        vectors, new = source.vectors[rows].astype(np.float32), np.flatnonzero(rows < 0).tolist()
        vectors[new] = 0
        if new:
            try:
                raw = self.terms.encoder.embed([as_written(queries[q], self.texts.source) for q in new])
                vectors[new] = unit(raw - source.centre)
            except RarelexError as error:
                warn(f"Terms that are rare or absent in the text are translated without the encoder. {error}")
        return vectors

    def _score(self, vectors: Floats, crowding: Floats, table: Candidates) -> Columns:
        target = self.terms.target
        rows = target.rows_of(self.table.target.find(table.targets, self.texts.target)[1])
        cosine = np.empty(len(table), np.float32)
        for vector, (start, stop) in zip(vectors, pairwise(table.bounds.tolist()), strict=True):
            cosine[start:stop] = self._search.target[rows[start:stop]] @ vector if vector.any() else np.nan
        cosine[rows < 0] = np.nan
        return {
            "cosine": cosine,
            "score": cosine - self._search.penalty[rows],
            "margin": cosine - (crowding[table.owner] + target.crowding[rows]) / 2,
            # A candidate that another source term lies nearer to is probably that one's translation.
            "rival": np.minimum(cosine - target.nearest[rows], 0),
            "crowding": np.where(vectors.any(axis=1), crowding, np.nan)[table.owner],
        }

    @cached_property
    def _search(self) -> Search:
        """By CSLS."""
        return Search(self.terms.target.vectors.astype(np.float32), self.terms.target.crowding / 2)
