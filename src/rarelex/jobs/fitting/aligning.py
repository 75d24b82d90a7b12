"""The third step of `fit`: match the texts' sentences and words, then map the vectors into one space."""

from collections.abc import Sequence
from dataclasses import replace

from rarelex.alignment.extraction import extract
from rarelex.alignment.learning import align_texts
from rarelex.alignment.listing import list_expressions
from rarelex.alignment.renderings import Links
from rarelex.alignment.texts import AlignedTexts
from rarelex.core import Corpus, Dictionary, Supervision, progress, warn
from rarelex.jobs.fitting.reading import Inputs, VectorPair
from rarelex.jobs.fitting.spaces import align_spaces
from rarelex.jobs.inputs import fingerprint
from rarelex.proposers.encoder.terms import EncodedTerms, encode_terms
from rarelex.proposers.proposer import LanguagePair
from rarelex.terms.importance import with_terms
from rarelex.translator.settings import Settings


def align(
    inputs: Inputs, vectors: Sequence[VectorPair], settings: Settings
) -> tuple[LanguagePair, Supervision]:
    """Also gives what is known afterwards: the pairs that were held out, and those that were inferred."""
    supervision, texts, encoded = _holding_out(inputs, vectors, settings), None, None
    if inputs.texts and not settings.defaults.baseline:
        source, target = map(with_terms, inputs.texts)
        texts, encoded, supervision = _align_texts(source, target, inputs, supervision)
    spaces, mined = zip(*(align_spaces(*sides, supervision, settings) for sides in vectors), strict=True)
    signature = fingerprint(
        *(side for sides in vectors for side in sides), supervision.seeds, supervision.dev
    )
    pair = LanguagePair(spaces, texts, inputs.languages, signature, encoded)
    _warn_of_failure(pair)
    return pair, replace(supervision, mined=mined[spaces.index(pair.space)])


def _align_texts(
    source: Corpus, target: Corpus, inputs: Inputs, supervision: Supervision
) -> tuple[AlignedTexts, EncodedTerms | None, Supervision]:
    """An encoder's sure pairs help to match the sentences. With the sentences' own, they map the vectors."""
    with progress("Listing the expressions"):
        ours, theirs = list_expressions(source), list_expressions(target)
    encoded, sure = None, Dictionary()
    if inputs.encoder:
        encoded, sure = encode_terms((source, target), (ours.expressions, theirs.expressions), inputs.encoder)
    texts = align_texts(source, target, supervision.taught + sure, inputs.given)
    with progress("Pairing the phrases"):
        assert isinstance(texts.links, Links)
        texts = replace(texts, phrases=extract(texts.links, ours, theirs))
    return texts, encoded, replace(supervision, linked=texts.sure_pairs() + sure)


def _holding_out(inputs: Inputs, vectors: Sequence[VectorPair], settings: Settings) -> Supervision:
    """A paper's preset holds seeds out only if it has a choice to make, and no dev pairs to make it on."""
    told, words = inputs.supervision, list(inputs.supervision.seeds.answers)
    has_choices = len(vectors) > 1 or settings.edit == "with"
    if settings.defaults.baseline and (told.typical or not has_choices):
        return told
    if inputs.texts:  # On other words the context cannot be right, and a ranker would learn to distrust it.
        source, target = inputs.texts
        words = [w for w in words if source.spelling(w) and any(map(target.spelling, told.seeds.answers[w]))]
    return told.holding_out(words, vectors[0][0].vocabulary, settings.seed)


def _warn_of_failure(pair: LanguagePair) -> None:
    """A mapping that failed does no harm if matched sentences or an encoder supply the answers."""
    failed = [str(number) for number, space in enumerate(pair.spaces, 1) if not space.worked]
    if failed and len(failed) < len(pair.spaces):
        warn(
            f"The alignment FAILED for pair {' and '.join(failed)} of the {len(pair.spaces)} pairs of spaces."
        )
    elif pair.has_failed and pair.texts:
        warn(
            "The alignment FAILED: few sentences translate each other, and the texts are too small or too "
            "different to map. Trust only answers with a high confidence."
        )
    elif pair.has_failed:
        warn("The alignment FAILED. Do not trust this model. Give more seeds, or vectors from more text.")
