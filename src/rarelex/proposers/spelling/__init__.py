"""Candidates and evidence from how words are spelt."""
