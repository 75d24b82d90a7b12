"""Every retrieval rule is cosine(i, j) - penalty(j): four ways to fit the penalty, and one search."""

from rarelex.retrieval.penalties import RULES, fit_penalty, solver_for
from rarelex.retrieval.search import Search, fit_search
from rarelex.retrieval.sinkhorn import Penalty

__all__ = ["RULES", "Penalty", "Search", "fit_penalty", "fit_search", "solver_for"]
