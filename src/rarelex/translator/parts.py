"""The classes that a model folder may hold.

These names, and the fields of these classes, are the stored format: a change needs a new `folder.FORMAT`
and a migration. Adding a class, or a field with a default, does not.
"""

from rarelex import core, engine, proposers, ranking, retrieval

PARTS: dict[str, type] = {
    "Corpus": core.Corpus,
    "Dictionary": core.Dictionary,
    "Embeddings": core.Embeddings,
    "Lessons": core.Lessons,
    "Subwords": core.Subwords,
    "Transform": core.Transform,
    "Vocabulary": core.Vocabulary,
    "Index": engine.Index,
    "Search": retrieval.Search,
    "Affixes": proposers.Affixes,
    "Compounds": proposers.Compounds,
    "Context": proposers.Context,
    "Endings": proposers.Endings,
    "Joints": proposers.Joints,
    "Lexicon": proposers.Lexicon,
    "Links": proposers.Links,
    "Lookalikes": proposers.Lookalikes,
    "Neighbours": proposers.Neighbours,
    "Ngrams": proposers.Ngrams,
    "Relatives": proposers.Relatives,
    "Remembered": proposers.Remembered,
    "Shapes": proposers.Shapes,
    "Space": proposers.Space,
    "Spelling": proposers.Spelling,
    "Table": proposers.Table,
    "Transducer": proposers.Transducer,
    "Vectors": proposers.Vectors,
    "Calibration": ranking.Calibration,
    "Features": ranking.Features,
    "Learned": ranking.Learned,
    "Network": ranking.Network,
    "WeightedSum": ranking.WeightedSum,
}
