"""The values that the layers exchange: immutable, with no I/O."""

from rarelex.core.arrays import Floats, Ints, unit
from rarelex.core.candidates import Candidates, Columns
from rarelex.core.corpus import Corpus
from rarelex.core.dictionary import Dictionary
from rarelex.core.embeddings import Embeddings
from rarelex.core.glossary import Entry
from rarelex.core.messages import RarelexError, RarelexWarning, progress, warn
from rarelex.core.review import Review
from rarelex.core.subwords import Subwords
from rarelex.core.supervision import Supervision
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
    "RarelexError",
    "RarelexWarning",
    "Review",
    "Ruling",
    "Subwords",
    "Supervision",
    "Transform",
    "Translation",
    "Verdict",
    "Vocabulary",
    "fold",
    "progress",
    "unit",
    "warn",
]
