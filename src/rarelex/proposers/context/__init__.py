"""Evidence from the sentences in which a term occurs.

Fitting cuts words into `pieces`, then alternates between `matching` sentences across the two texts and
`alignment` of the pieces within each match (`learning`). The `proposer` reads the links that result.
"""

from rarelex.alignment.renderings import Links, Remembered
from rarelex.alignment.table import Table
from rarelex.proposers.context.proposer import Context

__all__ = ["Context", "Links", "Remembered", "Table"]
