"""Two vocabularies in one vector space."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

import numpy as np

from rarelex.core import Embeddings, Floats, Transform, Vocabulary, unit
from rarelex.core.parts import Part
from rarelex.core.vocabulary import is_word
from rarelex.language.splitting import ranks_of_parts, splits
from rarelex.retrieval import Search


@dataclass(frozen=True, eq=False)
class Space(Part):
    """`source` and `target` hold unit rows in the shared space; their subword vectors are still raw.

    `facts` say how the mapping was made and how well it did, as `Translator.info` shows them. The raw vectors
    are kept for `export`, since a map may drop axes.
    """

    key: ClassVar[str] = "space"
    source: Embeddings
    target: Embeddings
    source_map: Transform
    target_map: Transform
    search: Search
    facts: dict[str, Any] = field(default_factory=lambda: {"worked": True})
    source_raw: Floats | None = None
    target_raw: Floats | None = None

    @property
    def worked(self) -> bool:
        return bool(self.facts["worked"])

    def source_vectors(self, words: Sequence[str], *, compose: bool = True) -> Floats:
        return _vectors(self.source, self.source_map, words, compose)

    def target_vectors(self, words: Sequence[str]) -> Floats:
        return _vectors(self.target, self.target_map, words, compose=False)

    def hiding(self, sources: Iterable[str], targets: Iterable[str]) -> "Space":
        """As if these words were in neither vocabulary. The rows stay, under names that are no words."""
        return replace(self, source=_hiding(self.source, sources), target=_hiding(self.target, targets))

    def nearest(self, vectors: Floats, k: int) -> list[dict[str, float]]:
        """For each vector, the k best target words by cosine - penalty; none for a zero vector."""
        nearest: list[dict[str, float]] = [{} for _ in vectors]
        asked = np.flatnonzero(vectors.any(axis=1))
        if len(asked):
            rows, scores = self.search.best(vectors[asked], k)
            words = iter(self.target.vocabulary.keys_at(rows.ravel()))
            for query, values in zip(asked.tolist(), scores.tolist(), strict=True):
                nearest[query] = {w: value for value, w in zip(values, words, strict=False) if is_word(w)}
        return nearest


def _hiding(side: Embeddings, keys: Iterable[str]) -> Embeddings:
    words = list(side.vocabulary.keys)
    for row in side.vocabulary.among(keys).values():
        words[row] = f"</s>{row}"
    return replace(side, vocabulary=Vocabulary(words, words))


def _vectors(side: Embeddings, transform: Transform, words: Sequence[str], compose: bool) -> Floats:
    """Each word's own vector, else one from its n-grams or (with `compose`) its parts, else zero."""
    rows = side.vocabulary.find(words)
    vectors = np.array(side.vectors[rows])
    unseen = np.flatnonzero(rows < 0).tolist()
    vectors[unseen] = 0
    if side.subwords is not None:
        single = [index for index in unseen if " " not in words[index]]
        raw = side.subwords.vectors([words[index] for index in single])
        vectors[single] = transform(raw) * raw.any(axis=1, keepdims=True)
    if compose:
        lacking = np.flatnonzero(~vectors.any(axis=1)).tolist()
        ranks = ranks_of_parts([words[index] for index in lacking], side.vocabulary)
        for index in lacking:
            for _, parts in splits(words[index], ranks)[:1]:
                lengths = np.array([len(part) for part in parts], np.float32)
                vectors[index] = unit(lengths @ _vectors(side, transform, parts, compose=False))
    return vectors
