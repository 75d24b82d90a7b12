"""The first step of `fit`: read what the user gave, and refuse a mistake before any long work."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from rarelex.alignment.given import NOTHING_GIVEN, GivenPairs
from rarelex.core import Corpus, Embeddings, RarelexError, Review, Supervision, Verdict, warn
from rarelex.formats.limits import check_memory
from rarelex.jobs.fitting.checks import check_against_texts, check_against_vectors
from rarelex.jobs.fitting.texts import read_corpora
from rarelex.jobs.inputs import Location, Pairs, Vectors, as_dictionary, as_embeddings
from rarelex.language import Language
from rarelex.language.keys import keyed_pairs, keyed_review
from rarelex.proposers.encoder.terms import EncoderRun
from rarelex.store.folder import review_in
from rarelex.store.saving import check_place
from rarelex.translator.settings import Settings

VectorPair = tuple[Embeddings, Embeddings]


@dataclass(frozen=True)
class Request:
    """The arguments of `fit` that say what to read, and where the model goes."""

    source: Vectors
    target: Vectors | None
    text: bool
    spaces: Sequence[tuple[Vectors, Vectors]]
    seeds: Pairs | None
    dev: Pairs | None
    encoding: str | None
    languages: tuple[str, str] | None
    out: Location | None

    def __post_init__(self) -> None:
        if any(isinstance(pair, str | PathLike) or len(pair) != 2 for pair in self.spaces):
            raise RarelexError(
                "`spaces` must be a list of pairs, each of the source's and the target's vectors."
            )
        if self.target is None and not self.text:
            raise RarelexError(
                "The target's vectors are missing. For a bilingual file, such as a TMX, add --text."
            )
        sides = [self.source] if self.target is None else [self.source, self.target]
        if self.text and not all(isinstance(side, str | PathLike) for side in sides):
            raise RarelexError("With `text`, the source and the target must each be one file or folder.")

    @property
    def unfinished(self) -> Path | None:
        """Where an interrupted fit leaves what it need not do again."""
        return Path(f"{Path(self.out)}.spaces") if self.text and self.out is not None else None


@dataclass(frozen=True)
class Inputs:
    """`vectors` are those that the user gave. `entries` are the seeds as their termbase has them."""

    languages: tuple[Language, Language]
    texts: tuple[Corpus, Corpus] | None
    vectors: list[VectorPair]
    supervision: Supervision
    entries: tuple[Verdict, ...] = ()
    given: GivenPairs = NOTHING_GIVEN
    encoder: EncoderRun | None = None


def read(request: Request, settings: Settings) -> Inputs:
    """The verdicts of a model that is already at `request.out` count too."""
    out = None if request.out is None else Path(request.out)
    if out is not None:
        check_place(out)
    seeds, dev = (as_dictionary(p, request.encoding, request.languages) for p in (request.seeds, request.dev))
    if overlap := len(dev.answers.keys() & seeds.answers.keys()):
        warn(
            f"{overlap:,} of the {len(dev.answers):,} dev words are also seeds, so nothing is tuned on them."
        )
    named = [*([] if request.text else [(request.source, request.target)]), *request.spaces]
    vectors = [(as_embeddings(s, settings.max_words), as_embeddings(t, settings.max_words)) for s, t in named]
    _check_room(vectors, out)
    texts, given = (
        read_corpora(request.source, request.target, request.encoding, request.languages)
        if request.text
        else (None, NOTHING_GIVEN)
    )
    codes = [text.language for text in texts] if texts else request.languages or ("", "")
    languages = Language.of(codes[0]), Language.of(codes[1])
    review = keyed_review(review_in(out) if out else Review(), languages)
    supervision = Supervision(keyed_pairs(seeds, languages), keyed_pairs(dev, languages), review=review)
    needs_seeds = request.seeds is not None and (settings.defaults.baseline or not texts)
    check_against_vectors(supervision, vectors, needs_seeds, first=int(request.text))
    if texts:
        check_against_texts(supervision, texts, needs_seeds)
    return Inputs(languages, texts, vectors, supervision, given=given)


def _check_room(vectors: Sequence[VectorPair], out: Path | None) -> None:
    sides = [side for pair in vectors for side in pair]
    size = sum(side.vectors.nbytes for side in sides)
    check_memory(2 * size, "Fitting the model")
    if out is not None:
        check_place(out, size + sum(side.subwords.buckets.nbytes for side in sides if side.subwords))
