"""The first step of `fit`: read what the user gave, and refuse a mistake before any long work."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rarelex.alignment.given import NOTHING_GIVEN, GivenPairs
from rarelex.core import Corpus, Embeddings, RarelexError, Review, Supervision, Verdict, warn
from rarelex.core.verdicts import SEEDS
from rarelex.encoding import Encoder
from rarelex.formats.limits import check_memory
from rarelex.formats.terms.concepts import Glossary
from rarelex.jobs.fitting.checks import check_against_texts, check_against_vectors, check_verdicts
from rarelex.jobs.fitting.request import Request
from rarelex.jobs.fitting.texts import read_corpora
from rarelex.jobs.pairs import load_pairs
from rarelex.jobs.vectors import load_vectors
from rarelex.language import Language
from rarelex.language.keys import keyed_pairs, keyed_review
from rarelex.proposers.encoder.terms import EncoderRun
from rarelex.store.folder import review_in
from rarelex.store.saving import check_place, encoder_folder
from rarelex.translator.settings import Settings

VectorPair = tuple[Embeddings, Embeddings]
Languages = tuple[Language, Language]


@dataclass(frozen=True)
class Inputs:
    """`vectors` are the user's own. `entries` are the seeds as their termbase has them.

    `given` are the sentence pairs of bilingual files, which need no matching.
    """

    languages: Languages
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
    if settings.defaults.baseline and (request.encoder or request.suggestions is not None):
        raise RarelexError("--encoder and --suggestions belong to the default preset.")
    seeds = load_pairs(request.seeds, request.encoding, request.languages, request.columns)
    others = [load_pairs(p, request.encoding, request.languages) for p in (request.dev, request.suggestions)]
    vectors, languages = _read_vectors(request, settings, out)
    texts, given = None, NOTHING_GIVEN
    if request.text:
        texts, given = read_corpora(request.source, request.target, request.encoding, request.languages)
        languages = Language(texts[0].language), Language(texts[1].language)
    supervision = _supervision(seeds, others[0], others[1], out, languages)
    needs_seeds = request.seeds is not None and (settings.defaults.baseline or not texts)
    check_against_vectors(supervision, vectors, needs_seeds, first=int(request.text))
    if texts:
        check_against_texts(supervision, texts, needs_seeds)
    source, target = texts or vectors[0]
    check_verdicts(supervision, source.vocabulary, target.vocabulary, out)
    encoder = None
    if request.encoder is not None:
        encoder = EncoderRun(Encoder.open(request.encoder), out and encoder_folder(out), request.device)
    return Inputs(languages, texts, vectors, supervision, tuple(seeds.verdicts), given, encoder)


def _read_vectors(
    request: Request, settings: Settings, out: Path | None
) -> tuple[list[VectorPair], Languages]:
    """The languages are those of the first pair."""
    codes = request.languages or ("", "")
    named = [*([] if request.text else [(request.source, request.target)]), *request.spaces]
    sides = [
        load_vectors(v, settings.max_words, c) for pair in named for v, c in zip(pair, codes, strict=True)
    ]
    embeddings = [side.embeddings for side in sides]
    _check_room(embeddings, out)
    languages = (sides[0].language, sides[1].language) if sides else (Language(), Language())
    return list(zip(embeddings[::2], embeddings[1::2], strict=True)), languages


def _check_room(sides: Sequence[Embeddings], out: Path | None) -> None:
    size = sum(side.vectors.nbytes for side in sides)
    check_memory(2 * size, "Fitting the model")
    if out is not None:
        check_place(out, size + sum(side.subwords.buckets.nbytes for side in sides if side.subwords))


def _supervision(
    seeds: Glossary, dev: Glossary, suggested: Glossary, out: Path | None, languages: Languages
) -> Supervision:
    if overlap := len(dev.pairs.answers.keys() & seeds.pairs.answers.keys()):
        words = len(dev.pairs.answers)
        warn(f"{overlap:,} of the {words:,} dev words are also seeds, so nothing is tuned on them.")
    # A pair that one entry forbids may be right in another sense, which has an entry of its own.
    allowed = set(seeds.pairs)
    bans = [v for v in seeds.verdicts if v.refuses and v.pair not in allowed]
    earlier = [v for v in review_in(out).verdicts if v.origin != SEEDS] if out else []
    return Supervision(
        seeds=keyed_pairs(seeds.pairs, languages),
        dev=keyed_pairs(dev.pairs, languages),
        suggested=keyed_pairs(suggested.pairs, languages),
        review=keyed_review(Review.of([*bans, *earlier]), languages),
    )
