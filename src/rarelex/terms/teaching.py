"""What a reviewer's verdicts on some terms say about the others."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from rarelex.core import Corpus, Floats
from rarelex.language import Language
from rarelex.terms.listing import Term

_DOUBT = 2.0
_WEIGHT = 3.0
_PIECE = 4


def taught(terms: Sequence[Term], good: Sequence[str], bad: Sequence[str], corpus: Corpus) -> list[Term]:
    """The terms in a new order: those that resemble the `good` rise, and those like the `bad` fall.

    It is a kernel ridge regression of the verdicts, centred on their mean. With no good term, all that
    resembles a bad one falls.
    """
    if not bad or not terms:
        return list(terms)
    judged = [_traits(term, corpus) for term in (*good, *bad)]
    columns = {trait: column for column, trait in enumerate(sorted(set().union(*judged)))}
    table = np.stack([_row(traits, columns) for traits in judged])
    verdicts = np.repeat([1.0, 0.0], [len(good), len(bad)]) - (len(good) + 1) / (len(judged) + 2)
    weights = table.T @ np.linalg.solve(table @ table.T + _DOUBT * np.eye(len(table)), verdicts)
    shifts = (_row(_traits(term.term, corpus), columns) @ weights for term in terms)
    moved = [replace(t, score=t.score * math.exp(_WEIGHT * s)) for t, s in zip(terms, shifts, strict=True)]
    return sorted(moved, key=lambda term: -term.score)


def _traits(term: str, corpus: Corpus) -> dict[str, float]:
    """Its words, their pieces, and its kind: how long and how everyday it is, and its capital."""
    language = Language(corpus.language)
    key = language.fold(term)
    tokens = [token.strip() for token in language.tokens(key)] or [key]
    words = list(map(corpus.lemma, tokens))
    pieces = {f"<{word}>"[at : at + _PIECE] for word in words for at in range(max(1, len(word) + 3 - _PIECE))}
    kinds = (
        f"words {min(len(words), 3)}",
        f"capital {(corpus.spelling(tokens[0]) or key)[0].isupper()}",
        f"zipf {min(len(words), 2)} {round(min(language.zipf(word) or 0 for word in words))}",
    )
    return (
        dict.fromkeys(pieces, len(pieces) ** -0.5)
        | {f"word {word}": 0.5 for word in words}
        | {f"last {words[-1]}": 0.5, f"ending {key[-2:]}": 0.3}
        | dict.fromkeys(kinds, 0.5)
    )


def _row(traits: dict[str, float], columns: dict[str, int]) -> Floats:
    row = np.zeros(len(columns), np.float32)
    for trait in traits.keys() & columns.keys():
        row[columns[trait]] = traits[trait]
    return row
