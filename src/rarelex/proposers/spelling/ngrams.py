"""An n-gram model of symbol sequences that scores many hypotheses at once."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rarelex.core import Floats, Ints
from rarelex.core.lookup import Lookup

BOUNDARY = 0
_SYMBOLS = 1 << 21
_DISCOUNT = 0.8
_UNSEEN = 1e-3


@dataclass(frozen=True, eq=False)
class Ngrams:
    """Interpolated Kneser-Ney: p(s | h) = mass[h s] + spare[h] * p(s | h without its oldest symbol).

    The n-grams form a trie. Node 0 is its root, and node i has `keys[i]` = parent * _SYMBOLS + symbol.
    A state is a row of `order` nodes: those of the last 0, 1, 2, ... symbols, or -1 where unseen.
    """

    keys: Ints
    mass: Floats
    spare: Floats
    order: int

    @classmethod
    def fit(cls, symbols: Ints, lengths: Ints, order: int) -> "Ngrams":
        """From sequences laid end to end."""
        ends = np.cumsum(lengths)
        stream = np.insert(symbols, np.sort(np.concatenate([ends - lengths, ends])), BOUNDARY)
        offset = np.arange(len(stream)) - np.repeat(np.cumsum(lengths + 2) - lengths - 2, lengths + 2)
        keys, counted, nodes, size = [np.array([-1])], [], np.zeros(len(stream), np.int64), 1
        for depth in range(order):
            at = np.flatnonzero(offset >= depth)
            level, first, node = np.unique(nodes[at - 1] * _SYMBOLS + stream[at], True, True)
            # An n-gram counts once for each symbol seen before it, or for each time that nothing can be.
            counted.append(nodes[at[first]])
            nodes[at] = size + node
            counted.append(nodes[at if depth == order - 1 else at[offset[at] == depth]])
            keys.append(level)
            size += len(level)
        counts = np.bincount(np.concatenate(counted), minlength=size)[1:]
        parents = np.concatenate(keys[1:]) // _SYMBOLS
        totals, children = np.bincount(parents, counts, size), np.bincount(parents, minlength=size)
        mass = np.concatenate([[0], (counts - _DISCOUNT) / totals[parents]])
        spare = np.where(children > 0, _DISCOUNT * children / np.maximum(totals, 1), 1)
        return cls(np.concatenate(keys), mass.astype(np.float32), spare.astype(np.float32), order)

    def start(self, count: int) -> Ints:
        root = np.array([[0] + [-1] * (self.order - 1)])
        return np.repeat(self.step(root, np.array([BOUNDARY]))[1], count, axis=0)

    def step(self, states: Ints, symbols: Ints) -> tuple[Floats, Ints]:
        """The log-probability of each state's next symbol, and the states that follow."""
        following = np.full((len(states), self.order + 1), -1, np.int32)
        following[:, 0] = 0
        chance = np.full(len(states), _UNSEEN, np.float32)
        live = np.arange(len(states))
        # An unseen history, -1, reads the last node. That has no children, so its spare is 1, as it must be.
        spare = self.spare[states]
        for depth in range(self.order):
            chance *= spare[:, depth]
            node = self._nodes.find(states[live, depth].astype(np.int64) * _SYMBOLS + symbols[live])
            found = node >= 0
            live, node = live[found], node[found]
            chance[live] += self.mass[node]
            following[live, depth + 1] = node
        return np.log(chance), following[:, :-1]

    def score(self, symbols: Ints, lengths: Ints) -> tuple[Floats, Floats]:
        """Each sequence's log-probability, and that of its least likely symbol."""
        starts, states = np.cumsum(lengths) - lengths, self.start(len(lengths))
        total, worst = np.zeros((2, len(lengths)), np.float32)
        padded = np.append(symbols, BOUNDARY)
        for position in range(lengths.max(initial=-1) + 1):
            live = np.flatnonzero(lengths >= position)
            following = np.where(lengths[live] > position, padded[starts[live] + position], BOUNDARY)
            chance, states[live] = self.step(states[live], following)
            total[live] += chance
            worst[live] = np.minimum(worst[live], chance)
        return total, worst

    @cached_property
    def _nodes(self) -> Lookup:
        return Lookup(self.keys)
