"""How often the expressions of two texts stand for each other."""

from dataclasses import dataclass
from typing import ClassVar

from rarelex.alignment.expressions import Expressions
from rarelex.alignment.table import LinkCounts
from rarelex.core.parts import Part


@dataclass(frozen=True, eq=False)
class PhraseTable(Part):
    """Counts over the matched sentences, between expressions, so that all their forms count together.

    `together`: the two stand anywhere in a match. `tight`: the words of one are linked to just those of the
    other. `around`: the target may also take in words that have no link, as mot de passe does.
    Between forms: `forms` counts as `around` does, and `set_off` where marks set both off, as with headings.
    `translated` is the share of each text's words that lie in matched sentences.
    """

    key: ClassVar[str] = "phrase table"
    source: Expressions
    target: Expressions
    together: LinkCounts
    tight: LinkCounts
    around: LinkCounts
    forms: LinkCounts
    set_off: LinkCounts
    translated: tuple[float, float]
