"""The classes that a model folder may hold.

These names, and the fields of these classes, are the stored format: a change needs a new `folder.FORMAT`
and a migration. Adding a class, or a field with a default, does not.
"""

from rarelex.data import Dictionary, Embeddings, Subwords, Transform, Vocabulary
from rarelex.proposers import Lookalikes, Neighbours, Space
from rarelex.ranking import WeightedSum
from rarelex.retrieval import Search

PARTS: dict[str, type] = {
    "Dictionary": Dictionary,
    "Embeddings": Embeddings,
    "Lookalikes": Lookalikes,
    "Neighbours": Neighbours,
    "Search": Search,
    "Space": Space,
    "Subwords": Subwords,
    "Transform": Transform,
    "Vocabulary": Vocabulary,
    "WeightedSum": WeightedSum,
}
