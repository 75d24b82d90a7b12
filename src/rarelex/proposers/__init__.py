"""Candidate translations and the evidence for them."""

from rarelex.mapping.space import Space
from rarelex.proposers.context import Context, Links, Remembered, Table
from rarelex.proposers.parts.affixes import Affixes
from rarelex.proposers.parts.compounds import Compounds
from rarelex.proposers.parts.joints import Joints
from rarelex.proposers.parts.lexicon import Lexicon
from rarelex.proposers.parts.relatives import Relatives
from rarelex.proposers.pool import column_prefixes, origins, pool
from rarelex.proposers.spelling.lookalikes import Lookalikes
from rarelex.proposers.spelling.ngrams import Ngrams
from rarelex.proposers.spelling.respelling import Spelling
from rarelex.proposers.spelling.shapes import Endings, Shapes, letter_model
from rarelex.proposers.spelling.transducer import Transducer
from rarelex.proposers.vectors.neighbours import Neighbours, Vectors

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
