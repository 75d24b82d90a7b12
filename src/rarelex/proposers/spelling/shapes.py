"""Whether a candidate has the shape of a target word, and the ending to translate this one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Self

import numpy as np

from rarelex.core import Candidates, Columns, Floats, Ints, Supervision, Vocabulary
from rarelex.core.letters import affix_codes, code_points, mixed
from rarelex.core.lookup import Lookup
from rarelex.mapping.space import Space
from rarelex.proposers.evidence import log_ranks
from rarelex.proposers.proposer import LanguagePair, Opinion, Proposer
from rarelex.proposers.spelling.ngrams import Ngrams
from rarelex.proposers.spelling.transducer import pairs_in

_SAMPLE = 60_000
_LONGEST_ENDING = 4
_MARKS: dict[str, Callable[[str], bool]] = {
    "hyphen": lambda word: "-" in word,
    "space": lambda word: " " in word,
    "plain": str.isalpha,
}


@dataclass(frozen=True, eq=False)
class Endings:
    """How often endings of one to four letters occur in pairs: together, and each on its side."""

    keys: Ints
    counts: Ints

    @classmethod
    def fit(cls, pairs: Sequence[tuple[str, str]]) -> "Endings":
        keys = _ending_keys([source for source, _ in pairs], [target for _, target in pairs])
        # With one key too many, so that even no pairs give a table to search.
        return cls(*np.unique(np.append(keys, 0), return_counts=True))

    def association(self, sources: Sequence[str], targets: Sequence[str]) -> Floats:
        """(4, pairs): the smoothed pointwise mutual information of the two words' endings."""
        at = self._places.find(_ending_keys(sources, targets))
        both, source, target = np.where(at >= 0, self.counts[at], 0)
        pairs = self.counts.sum() / (3 * _LONGEST_ENDING)
        association: Floats = np.log((both + 1) / (source * target / pairs + 1))
        return association

    @cached_property
    def _places(self) -> Lookup:
        return Lookup(self.keys)


def _ending_keys(sources: Sequence[str], targets: Sequence[str]) -> Ints:
    source, target = (affix_codes(words, _LONGEST_ENDING)[1][1:] for words in (sources, targets))
    return np.stack([mixed(source, target), mixed(source, 0), target])


@dataclass(frozen=True, eq=False)
class Shapes(Proposer):
    """Evidence only: it offers no candidates."""

    key: ClassVar[str] = "shapes"
    origin: ClassVar[str] = "spelling"
    letters: Ngrams
    endings: Endings
    space: Space

    @classmethod
    def fit(cls, pair: LanguagePair, supervision: Supervision) -> list[Self]:
        words = pair.space.target.vocabulary.keys
        letters = Ngrams.fit(*code_points(words[:: 1 + len(words) // _SAMPLE]), order=5)
        return [cls(letters, Endings.fit(pairs_in(supervision.examples)), pair.space)]

    @property
    def target(self) -> Vocabulary:
        return self.space.target.vocabulary

    def consult(self, queries: Sequence[str]) -> Opinion:
        return Opinion([{}] * len(queries), self._score)

    def _known_endings(self, words: Sequence[str]) -> list[str]:
        """The longest known word that ends each word, or the empty one."""
        heads, left, cut = [""] * len(words), list(range(len(words))), 1
        while left := [index for index in left if not heads[index] and cut < len(words[index])]:
            endings = [words[index][cut:] for index in left]
            for at in np.flatnonzero(self.target.find(endings) >= 0).tolist():
                heads[left[at]] = endings[at]
            cut += 1
        return heads

    def _score(self, table: Candidates) -> Columns:
        length = np.array([len(word) for word in table.targets], np.float32)
        source_length = np.array([len(word) for word in table.queries], np.float32)[table.owner]
        rank = log_ranks(table.rows_in(self.target))
        new = np.flatnonzero(np.isnan(rank))
        made_up = [table.targets[row] for row in new.tolist()]
        heads = self._known_endings(made_up)
        likely, worst, head, head_rank = np.full((4, len(table)), np.nan, np.float32)
        likely[new], worst[new] = self.letters.score(*code_points(made_up))
        head[new], head_rank[new] = list(map(len, heads)), log_ranks(self.target.find(heads))
        columns: Columns = {
            "likely": likely / (length + 1),
            "worst": worst,
            "head": np.log1p(head),
            "head_rank": head_rank,
            "length": np.log(length),
            "source_length": np.log(source_length),
        }
        # A word that is a more frequent one plus a letter or two is probably an inflected form.
        for cut in (1, 2):
            shorter = log_ranks(self.target.find([word[:-cut] for word in table.targets]))
            columns[f"shorter{cut}"] = shorter - np.nan_to_num(rank, nan=np.log(2 * len(self.target) + 101))
        for name, has in _MARKS.items():
            columns[name] = np.array(list(map(has, table.targets)), np.float32)
            columns[f"source_{name}"] = np.array(list(map(has, table.queries)), np.float32)[table.owner]
        association = self.endings.association(table.sources, table.targets)
        return columns | {f"ending{letters}": column for letters, column in enumerate(association, 1)}
