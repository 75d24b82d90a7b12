"""The best targets by cosine - penalty."""

from dataclasses import dataclass

from rarelex.data import Floats, Ints
from rarelex.engine import Similarity
from rarelex.retrieval.penalties import fit_penalty


@dataclass(frozen=True, eq=False)
class Search:
    target: Floats
    penalty: Floats

    @classmethod
    def build(cls, target: Floats, penalty: Floats, *, seed: int = 0) -> "Search":
        return cls(target, penalty)

    def best(self, queries: Floats, k: int) -> tuple[Ints, Floats]:
        return Similarity(queries, self.target).top_k(k, self.penalty)


def fit_search(rule: str, source: Floats, target: Floats, *, solver: str = "auto", seed: int = 0) -> Search:
    return Search.build(target, fit_penalty(rule, source, target, solver=solver, seed=seed).values, seed=seed)
