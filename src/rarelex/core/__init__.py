"""The values that the layers exchange: immutable, with no I/O."""

from rarelex.core.arrays import Floats, Ints, unit
from rarelex.core.candidates import Candidates, Columns, Opinion, Proposer
from rarelex.core.corpus import Corpus
from rarelex.core.dictionary import Dictionary
from rarelex.core.embeddings import Embeddings
from rarelex.core.glossary import Entry
from rarelex.core.lessons import Lessons
from rarelex.core.messages import RarelexError, RarelexWarning, progress, warn
from rarelex.core.review import Review
from rarelex.core.subwords import Subwords
from rarelex.core.transform import Transform
from rarelex.core.translation import Translation
from rarelex.core.verdicts import Detail, Ruling, Verdict
from rarelex.core.vocabulary import Vocabulary, fold

__all__ = [
    "Candidates",
    "Columns",
    "Corpus",
    "Detail",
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
    "Ruling",
    "Subwords",
    "Transform",
    "Translation",
    "Verdict",
    "Vocabulary",
    "fold",
    "progress",
    "unit",
    "warn",
]
