"""Candidate translations and the evidence for them. docs/architecture.md shows how to add a proposer."""
