"""Candidates from the shared vector space."""
