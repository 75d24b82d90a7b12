"""All proposers' candidates in one table."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from rarelex.core import Candidates, Columns, Supervision
from rarelex.proposers.proposer import LanguagePair, Proposer


def fit_proposers(
    kinds: Iterable[type[Proposer]], pair: LanguagePair, supervision: Supervision
) -> tuple[Proposer, ...]:
    return tuple(proposer for kind in kinds for proposer in kind.fit(pair, supervision))


def column_prefixes(proposers: Sequence[Proposer]) -> list[str]:
    """The prefix of each proposer's columns: neighbours, neighbours2, lookalikes."""
    seen: Counter[str] = Counter()
    names = []
    for proposer in proposers:
        key = proposer.key
        seen[key] += 1
        names.append(key if seen[key] == 1 else f"{key}{seen[key]}")
    return names


def pool(proposers: Sequence[Proposer], queries: Sequence[str]) -> Candidates:
    """Every proposer offers candidates, then scores every row.

    Beside its own columns, each gets `offer` and `place`: the score, and 1 over the position, at which it
    offered the row.
    """
    opinions = [proposer.consult(queries) for proposer in proposers]
    pooled = [
        dict.fromkeys(chain.from_iterable(offers))
        for offers in zip(*(opinion.offers for opinion in opinions), strict=True)
    ]
    owner = np.repeat(np.arange(len(queries)), [len(words) for words in pooled])
    table = Candidates(queries, owner, list(chain.from_iterable(pooled)))
    rows = [dict(zip(words, range(*table.bounds[q : q + 2]), strict=True)) for q, words in enumerate(pooled)]
    columns: Columns = {}
    for label, opinion in zip(column_prefixes(proposers), opinions, strict=True):
        own = _offered(opinion.offers, rows, len(table)) | (opinion.score(table) if len(table) else {})
        columns |= {f"{label}.{name}": column for name, column in own.items()}
    return replace(table, columns=columns)


def origins(proposers: Sequence[Proposer], table: Candidates) -> list[str]:
    """For each row, the origin of the proposer that placed it highest."""
    places = np.stack([table.columns[f"{label}.place"] for label in column_prefixes(proposers)])
    return [proposers[index].origin for index in np.nan_to_num(places, nan=0).argmax(axis=0).tolist()]


def _offered(offers: Sequence[Mapping[str, float]], rows: Sequence[Mapping[str, int]], size: int) -> Columns:
    offer, place = np.full((2, size), np.nan, np.float32)
    at = [row[word] for words, row in zip(offers, rows, strict=True) for word in words]
    offer[at] = list(chain.from_iterable(words.values() for words in offers))
    place[at] = list(chain.from_iterable(range(1, len(words) + 1) for words in offers))
    return {"offer": offer, "place": 1 / place}
