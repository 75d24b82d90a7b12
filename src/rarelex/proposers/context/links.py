"""Candidates and columns from the links between the two texts."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import ClassVar, NamedTuple, Self

import numpy as np
from rapidfuzz.distance import Prefix

from rarelex.alignment.texts import AlignedTexts
from rarelex.core import Candidates, Columns, Floats, Ints, Supervision
from rarelex.core.corpus import Corpus
from rarelex.core.vocabulary import is_word
from rarelex.language.kin import alphabet, kin
from rarelex.language.splitting import SEPARATORS
from rarelex.proposers.evidence import likeness, looked_up
from rarelex.proposers.proposer import LanguagePair, Opinion, Proposer

OFFERS = 16
_DEPTH = 30

Tally = dict[str, float]


class Evidence(NamedTuple):
    """Links from one query to target terms, by the way in which they were counted.

    `rendered` are the stretches of text that stand for it, `kin` the links of its other forms, and `parts`
    the words that are linked to all of its parts. The rest are its rows of the tables.
    """

    words: Tally
    pieces: Tally
    loose: Tally
    rendered: Tally
    kin: Tally
    parts: Tally


# What each kind of link is worth when the proposer orders its own offers.
_WORTH = {"words": 1, "pieces": 0.3, "loose": 0.1, "rendered": 1, "kin": 0.2, "parts": 0.5}


@dataclass(frozen=True, eq=False)
class Context(Proposer):
    """An alphabet is the rows of a text's vocabulary, sorted by key."""

    key: ClassVar[str] = "context"
    origin: ClassVar[str] = "context"
    texts: AlignedTexts
    source_alphabet: Ints
    target_alphabet: Ints

    @classmethod
    def fit(cls, pair: LanguagePair, supervision: Supervision) -> list[Self]:
        return [cls(texts, alphabet(texts.source), alphabet(texts.target))] if (texts := pair.texts) else []

    def consult(self, queries: Sequence[str]) -> Opinion:
        evidence = [self._gather(query) for query in queries]
        pooled = [self._pool(found) for found in evidence]
        return Opinion([self._offer(tally) for tally in pooled], partial(self._score, evidence, pooled))

    def _gather(self, query: str) -> Evidence:
        row = -1 if " " in query else self.texts.source.vocabulary.rows.get(query, -1)
        related: defaultdict[int, float] = defaultdict(float)
        for relative, closeness in kin(query, self.texts.source.vocabulary, self.source_alphabet).items():
            for column, count in self.texts.pieces.row(relative, 5).items():
                related[column] += closeness * count / (self.texts.pieces.row_totals[relative] + 1)
        tallies = (
            table.row(row, _DEPTH) for table in (self.texts.words, self.texts.pieces, self.texts.loose)
        )
        words, pieces, loose = map(self._named, tallies)
        rendered = self.texts.links.renderings(query)
        return Evidence(
            words, pieces, loose, rendered, self._named(related), self._named(self._shared(query))
        )

    def _shared(self, query: str) -> dict[int, float]:
        """The target words that are linked to every part of the query, as a compound is."""
        rows = self.texts.source.vocabulary.find(SEPARATORS.split(query))
        if len(rows) < 2 or rows.min() < 0:
            return {}
        ends = [self.texts.words.row(row, 2000) for row in (rows[0], rows[-1])]
        totals = self.texts.words.column_totals
        shared = {c: 2 * min(n, ends[1][c]) / (totals[c] + 0.5) for c, n in ends[0].items() if c in ends[1]}
        return {column: share for column, share in shared.items() if share > 0.05}

    def _named(self, tally: dict[int, float]) -> Tally:
        keys = self.texts.target.vocabulary.keys
        named = {keys[row]: float(count) for row, count in tally.items()}
        return {key: count for key, count in named.items() if key[0].isalnum() and is_word(key)}

    def _pool(self, evidence: Evidence) -> Tally:
        pooled: Tally = {}
        for name, tally in evidence._asdict().items():
            for term, count in tally.items():
                pooled[term] = pooled.get(term, 0) + _WORTH[name] * count
        # A frequent word gets stray links from everywhere.
        totals = _by_word(self.texts.target, self.texts.pieces.column_totals, list(pooled))
        for term, linked in zip(pooled, totals, strict=True):
            pooled[term] *= min(1, 20 * pooled[term] / linked) ** 0.5 if linked > 0 else 1
        total = sum(pooled.values()) + 0.1
        return {term: pooled[term] / total for term in sorted(pooled, key=pooled.__getitem__, reverse=True)}

    def _offer(self, pooled: Tally) -> Tally:
        """The best linked terms, then other forms of the first two."""
        offers = dict(islice(pooled.items(), OFFERS))
        for term, share in islice(pooled.items(), 2):
            for row, closeness in islice(
                kin(term, self.texts.target.vocabulary, self.target_alphabet).items(), 5
            ):
                offers.setdefault(self.texts.target.vocabulary.keys[row], 0.01 * share * closeness)
        return {term: float(np.log(share + 1e-9)) for term, share in offers.items()}

    def _score(self, evidence: Sequence[Evidence], pooled: Sequence[Tally], table: Candidates) -> Columns:
        columns: Columns = {}
        for name, tallies in zip(Evidence._fields, zip(*evidence, strict=True), strict=True):
            count = looked_up(table, tallies)
            total = np.array([sum(tally.values()) for tally in tallies])[table.owner]
            columns |= {name: np.log(count + 0.01), f"{name}_share": np.sqrt(count / (total + 0.05))}
            if name in ("words", "pieces", "loose"):
                linked = _by_word(self.texts.target, getattr(self.texts, name).column_totals, table.targets)
                columns[f"{name}_back"] = np.sqrt(count / (linked + 0.2))
        seen = np.array([self.texts.source.count(query) for query in table.queries])[table.owner]
        support = np.array([sum(found.rendered.values()) for found in evidence])[table.owner]
        target_seen = np.array([self.texts.target.count(target) for target in table.targets])
        target_linked = _by_word(self.texts.target, self.texts.words.column_totals, table.targets)
        columns |= {
            "share": np.sqrt(looked_up(table, pooled)),
            "alike": likeness(table, pooled, 5),
            "stem": likeness(table, pooled, 5, Prefix.normalized_similarity),
            "words_over": np.char.count(table.targets, " ") - np.char.count(table.sources, " "),
            "support": np.log(support + 0.01),
            "seen": np.log(seen + 0.5),
            "target_seen": np.log(target_seen + 0.5),
            "target_linked": target_linked / (target_seen + 1),
        }
        return {name: column.astype(np.float32) for name, column in columns.items()}


def _by_word(corpus: Corpus, values: Floats, terms: Sequence[str]) -> Floats:
    """Each term's value: 0 for a word that the text lacks, and NaN for a phrase."""
    rows = corpus.vocabulary.find(terms)
    return np.where([" " in term for term in terms], np.nan, np.where(rows < 0, 0, values[rows]))
