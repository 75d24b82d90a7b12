"""The values that the layers exchange: immutable, with no I/O."""

from rarelex.data.arrays import Floats, Ints, unit
from rarelex.data.candidates import Candidates, Columns, Opinion, Proposer
from rarelex.data.corpus import Corpus
from rarelex.data.dictionary import Dictionary
from rarelex.data.embeddings import Embeddings
from rarelex.data.glossary import Entry, Review
from rarelex.data.lessons import Lessons
from rarelex.data.messages import RarelexError, RarelexWarning, progress, warn
from rarelex.data.subwords import Subwords
from rarelex.data.transform import Transform
from rarelex.data.translation import Translation
from rarelex.data.vocabulary import Vocabulary, fold

__all__ = [
    "Candidates",
    "Columns",
    "Corpus",
    "Dictionary",
    "Embeddings",
    "Entry",
    "Floats",
    "Ints",
    "Lessons",
    "Opinion",
    "Proposer",
    "RarelexError",
    "RarelexWarning",
    "Review",
    "Subwords",
    "Transform",
    "Translation",
    "Vocabulary",
    "fold",
    "progress",
    "unit",
    "warn",
]
