"""How the target language joins the parts of its compounds."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from rapidfuzz.distance import Prefix

from rarelex.core import Ints, Vocabulary
from rarelex.core.chances import Chances, best
from rarelex.language.splitting import LONGEST_LINK

_SAMPLE = 150_000
# How likely a form is to be a word's own, by the letters that it adds; and if it drops some, or does both.
_ADDING, _DROPPING, _CHANGING = (1, 0.7, 0.2), 0.3, 0.03


@dataclass(frozen=True, eq=False)
class Joints:
    """The forms, sorted, that words take at the start of compounds (`arbeits`), and how often."""

    forms: Sequence[str]
    counts: Ints

    @classmethod
    def fit(cls, target: Vocabulary) -> "Joints":
        rank = target.rows.get
        counts: Counter[str] = Counter()
        for word in target.keys[:: 1 + len(target) // _SAMPLE]:
            if "-" in word:
                counts[word[: word.rindex("-") + 1]] += 1
            elif cuts := [(r, cut) for cut in range(3, len(word) - 3) if (r := rank(word[cut:])) is not None]:
                counts[word[: min(cuts)[1]]] += 1
        kept = {form: count for form, count in sorted(counts.items()) if count > 1}
        return cls(list(kept), np.array(list(kept.values()), np.int32))

    def of(self, word: str) -> Chances:
        """`word` as the first part of a compound."""
        seen = {word: 1.0, word + "-": 0.2}
        stem = word[: max(4, len(word) - LONGEST_LINK)]
        first, last = (bisect_left(self.forms, stem + end) for end in ("", "\U0010ffff"))
        # A stem of one or two letters would match a great many forms.
        for index in range(first, last if len(stem) > 2 else first):
            form = self.forms[index]
            shared = Prefix.similarity(word, form)
            if (added := len(form) - shared) <= LONGEST_LINK:
                weight = _ADDING[added] if shared == len(word) else _CHANGING if added else _DROPPING
                seen[form] = seen.get(form, 0) + weight * int(self.counts[index])
        total = sum(seen.values())
        return {form: count / total for form, count in best(seen, 3).items()}
