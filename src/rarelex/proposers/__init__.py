"""Candidate translations and the evidence for them."""

from rarelex.proposers.affixes import Affixes
from rarelex.proposers.compounds import Compounds
from rarelex.proposers.context import Context, Links, Remembered, Table
from rarelex.proposers.joints import Joints
from rarelex.proposers.lexicon import Lexicon
from rarelex.proposers.lookalikes import Lookalikes
from rarelex.proposers.ngrams import Ngrams
from rarelex.proposers.pool import column_prefixes, origins, pool
from rarelex.proposers.relatives import Relatives
from rarelex.proposers.shapes import Endings, Shapes, letter_model
from rarelex.proposers.space import Space
from rarelex.proposers.spelling import Spelling
from rarelex.proposers.transducer import Transducer
from rarelex.proposers.vectors import Neighbours, Vectors

__all__ = [
    "Affixes",
    "Compounds",
    "Context",
    "Endings",
    "Joints",
    "Lexicon",
    "Links",
    "Lookalikes",
    "Neighbours",
    "Ngrams",
    "Relatives",
    "Remembered",
    "Shapes",
    "Space",
    "Spelling",
    "Table",
    "Transducer",
    "Vectors",
    "column_prefixes",
    "letter_model",
    "origins",
    "pool",
]
