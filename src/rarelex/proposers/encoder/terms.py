"""The likeliest terms of both texts, as vectors in a pretrained encoder's space."""

from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, NamedTuple

import numpy as np

from rarelex.alignment.expressions import Expressions
from rarelex.core import Corpus, Dictionary, Floats, Ints, unit
from rarelex.core.parts import Part
from rarelex.encoding import Encoder
from rarelex.engine import Similarity
from rarelex.language import Language

_SOURCE_TERMS, _TARGET_TERMS = 10_000, 14_000
_NEIGHBOURS = 10
_SURE = 0.08


@dataclass(frozen=True, eq=False)
class Embedded:
    """Row r is the first form of expression `expressions[r]`, less the `centre` of its language.

    `crowding` is its mean cosine with its nearest rows of the other language, and `nearest` the largest.
    """

    expressions: Ints
    vectors: Floats
    centre: Floats
    crowding: Floats
    nearest: Floats

    def rows_of(self, expressions: Ints) -> Ints:
        """-1 for one that was not embedded."""
        rows = np.searchsorted(self.expressions, expressions).clip(max=len(self.expressions) - 1)
        return np.where(self.expressions[rows] == expressions, rows, -1)


@dataclass(frozen=True, eq=False)
class EncodedTerms(Part):
    key: ClassVar[str] = "encoded terms"
    encoder: Encoder
    source: Embedded
    target: Embedded


class EncoderRun(NamedTuple):
    """The encoder, the folder that keeps its vectors for the next fit, and the device that it runs on."""

    encoder: Encoder
    keep: Path | None
    device: str


def encode_terms(
    texts: tuple[Corpus, Corpus], listed: tuple[Expressions, Expressions], run: EncoderRun
) -> tuple[EncodedTerms, Dictionary]:
    """Also gives the pairs of words that are clearly each other's nearest, once hubs are discounted."""
    chosen, vectors, centres, forms = [], [], [], []
    for text, expressions, most in zip(texts, listed, (_SOURCE_TERMS, _TARGET_TERMS), strict=True):
        chosen.append(np.sort(expressions.likeliest(most)))
        forms.append(expressions.forms.keys_at(expressions.bounds[chosen[-1]]))
        raw = run.encoder.embed(
            [as_written(form, text) for form in forms[-1]], keep=run.keep, device=run.device
        )
        centres.append(raw.mean(axis=0))
        vectors.append(unit(raw - centres[-1]))
    similarity = Similarity(*vectors)
    (ahead, forward), (behind, backward) = (side.top_k(_NEIGHBOURS) for side in (similarity, similarity.T))
    source, target = (
        Embedded(chosen[side], vectors[side].astype(np.float16), centres[side], near.mean(axis=1), near[:, 0])
        for side, near in enumerate((forward, backward))
    )
    rows = np.flatnonzero(behind[ahead[:, 0], 0] == np.arange(len(ahead)))
    margins = forward[rows, 0] - (source.crowding[rows] + target.crowding[ahead[rows, 0]]) / 2
    pairs = ((forms[0][row], forms[1][ahead[row, 0]]) for row in rows[margins >= _SURE].tolist())
    words = (pair for pair in pairs if pair[0] in texts[0].vocabulary and pair[1] in texts[1].vocabulary)
    return EncodedTerms(run.encoder, source, target), Dictionary.of(
        pair for pair in words if pair[0] != pair[1]
    )


def as_written(term: str, text: Corpus) -> str:
    """Each word in its usual spelling, since encoders tell a German noun by its capital."""
    rows, words = text.vocabulary.rows, text.vocabulary.words
    return Language(text.language).join(words[rows[w]] if w in rows else w for w in term.split(" "))
