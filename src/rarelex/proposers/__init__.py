"""Candidate translations and the evidence for them."""
