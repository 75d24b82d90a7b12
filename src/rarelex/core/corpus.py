"""One language's text as arrays."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from statistics import mode
from typing import ClassVar

import numpy as np

from rarelex.core.arrays import Floats, Ints
from rarelex.core.parts import Part
from rarelex.core.vocabulary import LONGEST_TOKEN, Vocabulary

_SPELLINGS = 15
_READINGS = 8
_CLITIC = re.compile(r"( ?\w[^'’]*)(['’])([^'’]+)")


@dataclass(frozen=True, eq=False)
class Corpus(Part):
    """The distinct sentences of a text, in an order that depends only on their wording.

    `vocabulary` has every word and punctuation mark, and `counts` how often the whole text has each.
    A form is one way in which a word is written, with the space before it if it has one: `forms[f]` is
    a form of word `form_rows[f]`. Sentence s is the forms `written[bounds[s] : bounds[s + 1]]`.
    The text has it `repeats[s]` times, first in `documents[origins[s]]`.

    `language` is a code, and `lemmas` the folded dictionary form of each word. Where words are not `spaced`,
    a term is found as it is written, however the text was cut into words.

    `phrases` are the text's terms of several words, and `termhood` the importance as a term of each word and
    then of each phrase. Models of format 1 have none of the fields from `language` on. They have `closing`,
    the share of a word's occurrences that end a clause, and `generality`, high for a word of any subject.
    """

    key: ClassVar[str] = "corpus"
    vocabulary: Vocabulary
    counts: Ints
    forms: list[str]
    form_rows: Ints
    written: Ints
    bounds: Ints
    phrases: Vocabulary = field(default_factory=lambda: Vocabulary([]))
    phrase_counts: Ints = field(default_factory=lambda: np.zeros(0, np.int64))
    closing: Floats = field(default_factory=lambda: np.zeros(0, np.float32))
    generality: Floats = field(default_factory=lambda: np.zeros(0, np.float32))
    language: str = ""
    spaced: bool = True
    lemmas: Sequence[str] = ()
    repeats: Ints = field(default_factory=lambda: np.zeros(0, np.int32))
    documents: Sequence[str] = ()
    origins: Ints = field(default_factory=lambda: np.zeros(0, np.int32))
    termhood: Floats = field(default_factory=lambda: np.zeros(0, np.float32))

    @cached_property
    def tokens(self) -> Ints:
        """The vocabulary row of every position in `written`."""
        rows: Ints = self.form_rows[self.written]
        return rows

    @cached_property
    def is_word(self) -> Ints:
        """For each row, whether it is a word or a number rather than punctuation."""
        return np.array([any(map(str.isalnum, key)) for key in self.vocabulary.keys], dtype=bool)

    @cached_property
    def is_plain(self) -> Ints:
        """For each row, whether it is a word of prose rather than a number or a name from code."""
        return np.array([is_plain(key) and " " not in key for key in self.vocabulary.keys], dtype=bool)

    @cached_property
    def rows_by_lemma(self) -> dict[str, list[int]]:
        rows: dict[str, list[int]] = {}
        for row, lemma in enumerate(self.lemmas or self.vocabulary.keys):
            rows.setdefault(lemma, []).append(row)
        return rows

    @cached_property
    def phrases_by_lemma(self) -> dict[str, list[str]]:
        phrases: dict[str, list[str]] = {}
        for key in self.phrases.keys:
            phrases.setdefault(self.lemma(key), []).append(key)
        return phrases

    def lemma(self, term: str) -> str:
        """The key that all forms of a folded term share: the dictionary form of each of its words."""
        if not self.spaced:
            return term.replace(" ", "")
        if not self.lemmas:
            return term
        rows = self.vocabulary.rows
        return " ".join(self.lemmas[rows[word]] if word in rows else word for word in self._words_of(term))

    def sentence(self, index: int) -> str:
        return self.quote(self.bounds[index], self.bounds[index + 1])

    def document(self, index: int) -> str:
        """The name of the first document that has this sentence; empty if that is not known."""
        return self.documents[self.origins[index]] if len(self.origins) else ""

    def quote(self, start: int, stop: int) -> str:
        """The text between two positions, as it was written."""
        return "".join(self.forms[form] for form in self.written[start:stop].tolist()).strip()

    def key_at(self, start: int, stop: int) -> str:
        """The text between two positions, folded."""
        forms, keys = self.written[start:stop].tolist(), self.vocabulary.keys
        return "".join(" " * (self.forms[f][0] == " ") + keys[self.form_rows[f]] for f in forms).strip()

    def count(self, term: str) -> int:
        """How often the text has a folded word or one of its `phrases`, or any term without spaces."""
        if term in self.phrases:
            return int(self.phrase_counts[self.phrases.rows[term]])
        if term in self.vocabulary:
            return int(self.counts[self.vocabulary.rows[term]])
        return 0 if self.spaced else int(self.repeats_at(self.occurrences(term)).sum())

    def spelling(self, term: str) -> str | None:
        """How the text usually writes a folded word or phrase; None if it does not have it."""
        if term in self.phrases:
            return self.phrases.words[self.phrases.rows[term]]
        if (" " in term or not (self.spaced or term in self.vocabulary)) and len(
            starts := self.occurrences(term)
        ):
            return self.spelling_at(starts, len(self.rows_of(term)))
        return self.vocabulary.words[self.vocabulary.rows[term]] if term in self.vocabulary else None

    def spelling_at(self, starts: Ints, length: int) -> str:
        """The commonest spelling of a phrase. Its first word's capital counts only after another word."""
        starts = starts[:_SPELLINGS]
        after_word = self.is_word[self.form_rows[self.written[starts - 1]]]
        inside = starts[after_word & (self.bounds[self.sentence_at(starts)] < starts)]
        if len(inside):
            return mode(self.quote(start, start + length) for start in inside.tolist())
        first = self.vocabulary.words[int(self.form_rows[self.written[starts[0]]])]
        return first + mode(self.quote(start, start + length) for start in starts.tolist())[len(first) :]

    def rows_of(self, term: str) -> list[int]:
        """The rows of a folded term's words; none if the text lacks one of them."""
        if not self.spaced and term not in self.vocabulary:
            readings = self._readings(term.replace(" ", ""))
            return max(readings, key=lambda rows: (len(self._starts(rows)), -len(rows)), default=[])
        rows: list[int] = self.vocabulary.find(self._words_of(term)).tolist()
        return rows if min(rows) >= 0 else []

    def _words_of(self, term: str) -> list[str]:
        words = ([word] if word in self.vocabulary else around_apostrophe(word) for word in term.split(" "))
        return list(chain.from_iterable(words))

    def _readings(self, letters: str) -> list[list[int]]:
        """The shortest ways to spell these letters with the text's words."""
        rows = self.vocabulary.rows
        readings: list[list[list[int]]] = [[[]]]
        for stop in range(1, len(letters) + 1):
            longer = [
                [*reading, rows[letters[start:stop]]]
                for start in range(max(0, stop - LONGEST_TOKEN), stop)
                if letters[start:stop] in rows
                for reading in readings[start]
            ]
            readings.append(sorted(longer, key=len)[:_READINGS])
        return readings[-1]

    def occurrences(self, term: str) -> Ints:
        """The positions at which a folded term starts, ascending. It never spans two sentences."""
        return self._starts(self.rows_of(term))

    def _starts(self, rows: list[int]) -> Ints:
        return self.matches([[row] for row in rows])

    def matches(self, choices: Sequence[list[int]]) -> Ints:
        """The positions at which one of the first rows stands, then one of the second, and so on."""
        if not choices or not all(choices):
            return np.zeros(0, np.int64)
        rarest = max(range(len(choices)), key=lambda offset: choices[offset][0])
        ranges = (np.searchsorted(self._index, [row << 32, (row + 1) << 32]) for row in choices[rarest])
        starts = (np.concatenate([self._index[first:last] for first, last in ranges]) & 0xFFFFFFFF) - rarest
        starts = starts[(starts >= 0) & (starts + len(choices) <= len(self.written))]
        for offset, rows in enumerate(choices):
            found = self.tokens[starts + offset]
            starts = starts[found == rows[0] if len(rows) == 1 else np.isin(found, rows)]
        return np.sort(starts[self.sentence_at(starts) == self.sentence_at(starts + len(choices) - 1)])

    def repeats_at(self, positions: Ints) -> Ints:
        """How often the text has the sentence of each position."""
        return self.repeats[self.sentence_at(positions)] if len(self.repeats) else np.ones_like(positions)

    def sentence_at(self, positions: Ints) -> Ints:
        return np.searchsorted(self.bounds, positions, side="right") - 1

    @cached_property
    def _index(self) -> Ints:
        """Row and position in one number, sorted."""
        return np.sort(self.tokens.astype(np.int64) << 32 | np.arange(len(self.written)))

    def without_sentences(self) -> "Corpus":
        bare = replace(self, written=self.written[:0], bounds=self.bounds[:1])
        return replace(bare, repeats=self.repeats[:0], documents=(), origins=self.origins[:0])

    def __len__(self) -> int:
        return len(self.bounds) - 1


def spans(starts: Ints, lengths: Ints) -> Ints:
    """The positions of several runs, one run after another."""
    positions: Ints = np.repeat(starts - (np.cumsum(lengths) - lengths), lengths)
    positions += np.arange(len(positions))
    return positions


def is_plain(term: str) -> bool:
    """Whether it is letters and their marks, with only hyphens, apostrophes and spaces between them."""
    return term.isalpha() or (
        term[:1].isalpha()
        and all(unicodedata.category(sign)[0] in "LM" or sign in " -‐‑'’·\u200c\u200d" for sign in term)
    )


def around_apostrophe(word: str) -> list[str]:
    """A word with one apostrophe as two, of which the shorter keeps it: l' eau, user 's."""
    if not (parts := _CLITIC.fullmatch(word)):
        return [word]
    left, mark, right = parts.groups()
    return [left + mark, right] if len(left.lstrip(" ")) <= len(right) else [left, mark + right]
