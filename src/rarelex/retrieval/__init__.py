"""Every retrieval rule is cosine(i, j) - penalty(j): four ways to fit the penalty, and one search."""

from rarelex.retrieval.penalties import RULES, Penalty, fit_penalty
from rarelex.retrieval.search import Search, fit_search

__all__ = ["RULES", "Penalty", "Search", "fit_penalty", "fit_search"]
