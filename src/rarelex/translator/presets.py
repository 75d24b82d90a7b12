"""A preset is a list of proposers, a ranker, and the defaults for the alignment."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rarelex.core import Supervision
from rarelex.proposers.context.links import Context
from rarelex.proposers.context.literal import Literal
from rarelex.proposers.context.phrases import Phrases
from rarelex.proposers.encoder.meanings import Meanings
from rarelex.proposers.parts.compounds import Compounds
from rarelex.proposers.parts.family import Family
from rarelex.proposers.parts.relatives import Relatives
from rarelex.proposers.proposer import LanguagePair, Proposer
from rarelex.proposers.spelling.lookalikes import Lookalikes
from rarelex.proposers.spelling.real_words import RealWords
from rarelex.proposers.spelling.respelling import Spelling
from rarelex.proposers.spelling.shapes import Shapes
from rarelex.proposers.suggestions import Suggestions
from rarelex.proposers.vectors.neighbours import Neighbours, Vectors
from rarelex.ranking.ranker import Ranker
from rarelex.translator.rankers import adapted_ranker, weighted_sum


@dataclass(frozen=True)
class Preset:
    """With no `retrieval`, held-out pairs choose the rule. `kinds` are the vectors to train from text.

    A `baseline` is a paper's method as it was published: it searches exactly, has no prior for frequent
    targets, and does not look up the words that it was given.
    """

    proposers: tuple[type[Proposer], ...]
    ranker: Callable[[Sequence[Proposer], LanguagePair, Supervision, int], Ranker]
    mapping: str
    retrieval: str | None
    self_learning: bool = False
    edit: str = "without"
    kinds: tuple[str, ...] = ("fasttext-skipgram",)
    baseline: bool = True


_DEFAULT = (
    Context,
    Phrases,
    Literal,
    Meanings,
    Vectors,
    Spelling,
    Compounds,
    Relatives,
    Family,
    Shapes,
    RealWords,
    Suggestions,
)
_PAPERS = (Neighbours, Lookalikes)
_FOUR_KINDS = ("fasttext-skipgram", "fasttext-cbow", "word2vec-skipgram", "word2vec-cbow")

PRESETS = {
    "default": Preset(
        _DEFAULT, adapted_ranker, "contrastive", None, self_learning=True, kinds=("counted",), baseline=False
    ),
    "procrustes": Preset(_PAPERS, weighted_sum, "procrustes", "nn"),
    "huang2020": Preset(_PAPERS, weighted_sum, "procrustes", "hnn"),
    "braune2018": Preset(_PAPERS, weighted_sum, "max-margin", "nn", edit="with", kinds=_FOUR_KINDS),
}
# What each value of --edit takes out of a paper's preset.
LEFT_OUT_BY_EDIT = {"with": None, "without": Lookalikes, "only": Neighbours}
