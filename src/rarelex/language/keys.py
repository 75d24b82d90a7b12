"""Terms and pairs under the keys of their own languages."""

from collections.abc import Sequence
from dataclasses import replace

from rarelex.core import Dictionary, Review, fold
from rarelex.language import Language

# They come along with words that are pasted from documents.
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\ufeff"))


def key_of(term: str, language: Language) -> str:
    return language.join(language.fold(term).translate(_INVISIBLE).split())


def keyed_pairs(pairs: Dictionary, languages: Sequence[Language]) -> Dictionary:
    """A Dictionary folds as most languages do. A term whose own language differs is replaced by its key."""

    def keyed(term: str, language: Language) -> str:
        joined = term if language.spaced else language.join(term.split())
        return joined if language.fold(joined) == fold(joined) else language.fold(joined)

    return Dictionary.of(
        (keyed(source, languages[0]), keyed(target, languages[1])) for source, target in pairs
    )


def keyed_review(review: Review, languages: Sequence[Language]) -> Review:
    accepted, rejected = (keyed_pairs(pairs, languages) for pairs in (review.accepted, review.rejected))
    return replace(review, accepted=accepted, rejected=rejected)
